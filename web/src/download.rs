//! Hands the person a file.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlAnchorElement, HtmlImageElement, OffscreenCanvas, OffscreenCanvasRenderingContext2d};

/// The longest side and the greatest area of a canvas that every browser can make.
const CANVAS_LIMITS: (f64, f64) = (16_384.0, 16_777_216.0);

pub fn save(name: &str, bytes: &[u8]) {
    // With a type that it knows, a browser may add to the name's extension.
    save_blob(name, Blob::new_with_options(bytes, Some("application/octet-stream")));
}

/// Without a byte-order mark, Excel does not take a file for UTF-8.
pub fn save_csv(name: &str, bytes: &[u8]) {
    save(name, &["\u{feff}".as_bytes(), bytes].concat());
}

fn save_blob(name: &str, blob: Blob) {
    let address = ObjectUrl::from(blob);
    let anchor: HtmlAnchorElement = gloo::utils::document().create_element("a").unwrap_throw().unchecked_into();
    anchor.set_href(&address);
    anchor.set_download(name);
    anchor.click();
    // The browser reads the address some time after the click.
    Timeout::new(60_000, move || drop(address)).forget();
}

/// Draws an SVG at twice its size, or as near to that as a canvas allows.
pub async fn save_as_png(name: &str, svg: &[u8]) -> Result<(), JsValue> {
    // Only reading a large picture would stop the page for seconds, so its size comes from its first tag.
    let (width, height) = svg_size(svg).ok_or(JsValue::NULL)?;
    let scale = (CANVAS_LIMITS.0 / width.max(height)).min((CANVAS_LIMITS.1 / (width * height)).sqrt()).min(2.0);
    if scale < 1.0 {
        return Err(JsValue::NULL);
    }
    let address = ObjectUrl::from(Blob::new_with_options(svg, Some("image/svg+xml")));
    let image = HtmlImageElement::new()?;
    image.set_src(&address);
    JsFuture::from(image.decode()).await?;
    let (width, height) = (width * scale, height * scale);
    let canvas = OffscreenCanvas::new(width as u32, height as u32)?;
    let context: OffscreenCanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    let png: web_sys::Blob = JsFuture::from(canvas.convert_to_blob()?).await?.unchecked_into();
    save_blob(name, png.into());
    Ok(())
}

fn svg_size(svg: &[u8]) -> Option<(f64, f64)> {
    let tag = str::from_utf8(svg.split(|byte| *byte == b'>').next()?).ok()?;
    let number = |name| tag.split_once(name)?.1.split('"').next().map(js_sys::parse_float);
    number(" width=\"").zip(number(" height=\""))
}

/// A title as the start of a file's name.
pub fn stem(title: &str) -> String {
    let words: Vec<_> = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "project".into() } else { words.join("-").to_lowercase().chars().take(60).collect() }
}

//! A link, or the JSON inside one. No mutation would get past the checksum, so the JSON is packed here.

use api::Snapshot;
use share::{read_link, write_link};

use super::{STEPS, text};

/// A link with this JSON, made by the rules in `docs/formats.md` and none of the engine's code.
pub(crate) fn forge(json: &str) -> String {
    let deflated = miniz_oxide::deflate::compress_to_vec(json.as_bytes(), 1);
    let bytes = [&crc32fast::hash(&deflated).to_be_bytes()[..], &deflated].concat();
    let (alphabet, mut letters) = (Vec::from_iter(('0'..='9').chain('A'..='Z').chain('a'..='z')), String::new());
    for block in bytes.chunks(8) {
        let number = block.iter().fold(0, |number, byte| number * 256 + u128::from(*byte));
        let width = (1..).find(|width| 62_u128.pow(*width) >= 1 << (8 * block.len())).unwrap();
        letters.extend((0..width).rev().map(|place| alphabet[(number / 62_u128.pow(place) % 62) as usize]));
    }
    format!("#project=1x{}x{letters}", letters.len())
}

pub(super) fn probe(input: &str) -> bool {
    let link = match serde_json::from_str(input) {
        Ok(Snapshot { example: Some(name), files, .. }) if files.is_empty() => {
            forge(input).replacen("project=", &format!("example={name}&moves="), 1)
        }
        Ok(_) => forge(input),
        Err(_) => input.into(),
    };
    let Ok(snapshot) = read_link(&link) else { return false };
    let passed_on = read_link(&write_link(&snapshot).expect("what was read can be written")).expect("and read again");
    assert_eq!((&passed_on.files, &passed_on.moment), (&snapshot.files, &snapshot.moment));
    let mut setup = snapshot.setup();
    setup.options.max_steps = setup.options.max_steps.min(STEPS);
    text::play(&setup, input.len())
}

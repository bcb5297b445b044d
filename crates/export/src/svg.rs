//! The sequence diagram, as an SVG that needs no other file. Its type is monospaced, so that we know its widths.

use api::view::{Step, TERM_WIDTH};
use syntax::abbreviate;

use super::text::{letters, wrap};
use super::{Story, caption, hearers};

/// The page's colours for agents, on white.
const TONES: [&str; 6] = ["#2061ae", "#9b4500", "#007643", "#8b4086", "#007387", "#6f6300"];
const FAINT: &str = "#626875";
const BAD: &str = "#bd2630";
const LETTER_PX: usize = 8;
const LINE_PX: usize = 17;
const LEAST_GAP: usize = 110;
/// Room on the left for the numbers of steps.
const GUTTER: usize = 56;
const TOP: usize = 48;

pub(super) fn write(story: &Story) -> String {
    let names: Vec<_> = story.agents.iter().map(|name| Label::new(&abbreviate(name.clone(), 40))).collect();
    let labels: Vec<_> = story.steps.iter().map(|step| Label::new(&abbreviate(caption(step), TERM_WIDTH))).collect();
    let (lanes, ending) = (Lanes::fit(&names, story.steps.iter().zip(&labels)), Label::new(&story.ending()));
    let (mut rows, mut y) = (String::new(), TOP);
    for (step, label) in story.steps.iter().zip(&labels) {
        y += label.lines.len() * LINE_PX + 16;
        // Words beside a mark stand where those over an arrow do.
        rows += &draw_step(step, label, &lanes, if hearers(step).is_empty() { y - 7 } else { y });
    }
    let (width, foot) = (lanes.right.max(GUTTER + ending.width + 16), y + 20);
    let mut heads = String::new();
    for (agent, (name, x)) in names.iter().zip(&lanes.x).enumerate() {
        heads += &format!(r#"<path d="M{x} {TOP}V{foot}" stroke="{}" opacity=".35" stroke-width="2"/>"#, tone(agent));
        heads += &format!("<g font-weight=\"bold\">{}</g>\n", name.draw(x - name.width / 2, TOP - 12, tone(agent)));
    }
    let (height, ending) = (foot + 40, ending.draw(GUTTER, foot + 24, FAINT));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" xml:space="preserve" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13">
<title>Sequence diagram</title>
<rect width="{width}" height="{height}" fill="#fff"/>
{heads}{rows}{ending}
</svg>
"##
    )
}

fn tone(agent: usize) -> &'static str {
    TONES[agent % TONES.len()]
}

/// The first and last lanes that a step touches.
fn reach(agent: usize, step: &Step) -> (usize, usize) {
    hearers(step).iter().fold((agent, agent), |(left, right), peer| (left.min(*peer), right.max(*peer)))
}

struct Lanes {
    x: Vec<usize>,
    right: usize,
}

impl Lanes {
    /// Parts the lifelines until each label fits over its arrow, or beside its dot.
    fn fit<'a>(names: &[Label], steps: impl Iterator<Item = (&'a Step, &'a Label)>) -> Lanes {
        let half = |agent: usize| names.get(agent).map_or(0, |name| name.width / 2);
        let least =
            |agent| (half(agent) + half(agent + 1) + 24).max(if agent + 1 < names.len() { LEAST_GAP } else { 0 });
        let mut gaps: Vec<_> = (0..names.len()).map(least).collect();
        let mut clock_width = 0;
        for (step, label) in steps {
            let Some((left, right)) = step.agent.map(|agent| reach(agent, step)) else {
                clock_width = clock_width.max(label.width);
                continue;
            };
            let spanned = &mut gaps[left..right.max(left + 1)];
            let each = (label.width + 40).saturating_sub(spanned.iter().sum()).div_ceil(spanned.len());
            spanned.iter_mut().for_each(|gap| *gap += each);
        }
        let mut right = GUTTER + half(0).max(12);
        let x = gaps.iter().map(|gap| {
            right += gap;
            right - gap
        });
        Lanes { x: x.collect(), right: right.max(GUTTER + clock_width + 40) }
    }
}

/// A message is an arrow, the clock a line across, and anything else a dot on its agent's lifeline.
fn draw_step(step: &Step, label: &Label, lanes: &Lanes, y: usize) -> String {
    let number = format!(
        r#"<text x="46" y="{}" text-anchor="end" font-size="11" fill="{FAINT}">{}</text>"#,
        y + 4,
        step.position + 1
    );
    let colour = if step.violation.is_some() { BAD } else { step.agent.map_or(FAINT, tone) };
    let stroke = |path: String, is_dashed: bool| {
        let dashes = if is_dashed { r#" stroke-dasharray="5 4""# } else { "" };
        format!(r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="1.5"{dashes}/>"#)
    };
    let Some(agent) = step.agent else {
        let rule = stroke(format!("M{GUTTER} {y}H{}", lanes.right - 12), true);
        return format!(
            "<g>{number}{rule}{}</g>\n",
            label.draw((GUTTER + lanes.right - label.width) / 2, y + 4, colour)
        );
    };
    let (x, (left, right), is_dashed) = (lanes.x[agent], reach(agent, step), step.violation.is_some());
    let mut marks = format!(r#"<circle cx="{x}" cy="{y}" r="4" fill="{colour}"/>"#);
    if left < right {
        marks += &stroke(format!("M{} {y}H{}", lanes.x[left], lanes.x[right]), is_dashed);
    }
    for to in hearers(step) {
        if *to == agent {
            marks += &stroke(format!("M{x} {y}h18v10h-18"), is_dashed);
        }
        let (tip_y, back) = (if *to == agent { y + 10 } else { y }, if *to > agent { -10 } else { 10 });
        let fill = if step.unread_by.contains(to) { "#fff" } else { colour };
        marks += &format!(r#"<path d="M{} {tip_y}l{back} -4v8z" fill="{fill}" stroke="{colour}"/>"#, lanes.x[*to]);
    }
    let words = if left == right {
        label.draw(x + if hearers(step).is_empty() { 12 } else { 26 }, y + 4, colour)
    } else {
        // As near to its speaker as it can be, and still lie over the arrow.
        let start = if agent == right { lanes.x[right] } else { x + 14 };
        label.draw(start.min(lanes.x[right] - 14 - label.width), y - 8, colour)
    };
    format!("<g>{number}{words}{marks}</g>\n")
}

struct Label {
    lines: Vec<String>,
    width: usize,
}

impl Label {
    fn new(text: &str) -> Label {
        let lines = wrap(text);
        Label { width: lines.iter().map(|line| letters(line)).max().unwrap_or(0) * LETTER_PX, lines }
    }

    /// With its last line's baseline at `y`, on a patch that hides any lifeline.
    fn draw(&self, x: usize, y: usize, colour: &str) -> String {
        let (height, first) = (self.lines.len() * LINE_PX, y - (self.lines.len() - 1) * LINE_PX);
        let line = |(number, text): (usize, &String)| {
            format!(r#"<tspan x="{x}" y="{}">{}</tspan>"#, first + number * LINE_PX, html_escape::encode_text(text))
        };
        let (lines, width) = (String::from_iter(self.lines.iter().enumerate().map(line)), self.width + 6);
        format!(
            r##"<rect x="{}" y="{}" width="{width}" height="{height}" fill="#fff"/><text fill="{colour}">{lines}</text>"##,
            x - 3,
            first - 13
        )
    }
}

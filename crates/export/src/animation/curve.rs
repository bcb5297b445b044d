//! The shape of a line between two agents.

use super::frame::coloured;
use super::layout::{DISC, Point};

/// A quadratic curve from the edge of one disc to that of another.
pub(super) struct Curve([Point; 3]);

impl Curve {
    /// It bends to one side of its way, so that two which cross stay apart. In a row it bends upwards, clear of those between.
    pub(super) fn new(from: Point, to: Point, bend: i32, is_row: bool) -> Curve {
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        let length = (across * across + down * down).isqrt().max(1);
        let lift = 46 + bend + length / 16 + across.signum() * 12;
        let offset = if is_row { (0, -lift) } else { (down * bend / length, -across * bend / length) };
        let control = ((from.0 + to.0) / 2 + offset.0, (from.1 + to.1) / 2 + offset.1);
        let edge = |(x, y): Point| {
            let (across, down) = (control.0 - x, control.1 - y);
            let length = (across * across + down * down).isqrt().max(1);
            (x + across * (DISC + 5) / length, y + down * (DISC + 5) / length)
        };
        Curve([edge(from), control, edge(to)])
    }

    pub(super) fn at(&self, percent: i32) -> Point {
        let ([from, control, to], rest) = (self.0, 100 - percent);
        let mix = |a: i32, b: i32, c: i32| (a * rest * rest + 2 * b * rest * percent + c * percent * percent) / 10_000;
        (mix(from.0, control.0, to.0), mix(from.1, control.1, to.1))
    }

    pub(super) fn draw(&self, colour: &str, attributes: &str) -> String {
        let [from, control, (x, y)] = self.0;
        let (across, down) = (x - control.0, y - control.1);
        let length = (across * across + down * down).isqrt().max(1);
        let [(ax, ay), (bx, by)] =
            [1, -1].map(|side| ((-11 * across + side * 5 * down) / length, (-11 * down - side * 5 * across) / length));
        let line = format!(
            r#"<path {attributes} stroke-width="2" d="M{} {}Q{} {} {x} {y}"/>"#,
            from.0, from.1, control.0, control.1
        );
        format!(r#"<g {}>{line}<path d="M{x} {y}l{ax} {ay}L{} {}z"/></g>"#, coloured(colour), x + bx, y + by)
    }
}

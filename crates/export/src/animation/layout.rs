//! Where things stand in an animation, which is the same in every frame.

use api::stage::Arrangement;

use super::frame::Frame;

pub(super) const WIDTH: i32 = 800;
pub(super) const DISC: i32 = 22;
pub(super) const LINE: i32 = 21;
pub(super) const MOST_NAMED_TIES: usize = 6;
/// How far each tie under a row hangs below the one before.
pub(super) const TIE_LEVEL: i32 = 17;
const LARGEST_RING: usize = 12;
const MOST_IN_A_ROW: usize = 8;

pub(super) type Point = (i32, i32);

#[derive(Clone)]
pub(super) struct Layout {
    /// The middle of the disc of each that is on the stage, in their order.
    pub(super) seats: Vec<Point>,
    /// Whether they stand in one row, with room above it for every line.
    pub(super) is_row: bool,
    /// How wide the words under a disc may be, and how many lines of them there is room for.
    pub(super) room: (i32, usize),
    /// Where the latest message is written, where the words under the cast end, and where the ties under those do.
    pub(super) sky: i32,
    pub(super) notes_end: i32,
    pub(super) foot: i32,
    pub(super) height: i32,
}

impl Layout {
    pub(super) fn new(frames: &[Frame]) -> Layout {
        let most = |count: &dyn Fn(&Frame) -> usize| frames.iter().map(count).max().unwrap_or(0);
        let (stage, count) = (&frames[0].stage, most(&|it| it.stage.cast.len()));
        let sky = if most(&|it| it.headlines().len()) > 0 { 92 } else { 30 };
        let notes = |width| {
            most(&|it| it.stage.cast.iter().map(|player| it.wrapped_notes(player, width).len()).max().unwrap_or(0))
        };
        let hub = stage.cast.iter().position(|it| stage.arrangement == Arrangement::Hub(it.figure.agent));
        let (seats, room) = match stage.arrangement {
            Arrangement::Ring | Arrangement::Hub(_) if (3..=LARGEST_RING).contains(&count) => {
                (ring(count, hub, sky + 56), (190, notes(190).min(2)))
            }
            _ => {
                let lines = count.div_ceil(MOST_IN_A_ROW).max(1);
                let columns = count.div_ceil(lines).max(1) as i32;
                let width = WIDTH / columns;
                let notes = notes(width - 8).min(if lines == 1 { 4 } else { 1 });
                let seat = |at: i32| {
                    (width * (at % columns) + width / 2, sky + 92 + at / columns * (72 + notes as i32 * LINE))
                };
                ((0..count as i32).map(seat).collect(), (width - 8, notes))
            }
        };
        let notes_end = seats.iter().map(|it: &Point| it.1).max().unwrap_or(sky) + 56 + room.1 as i32 * LINE;
        let is_row = seats.iter().all(|it| it.1 == seats[0].1);
        let levels = if is_row { most(&|it| it.stage.ties.len()).min(MOST_NAMED_TIES) } else { 0 };
        let foot = notes_end + levels as i32 * TIE_LEVEL + if levels > 0 { 10 } else { 0 };
        let height = foot + most(&|it| it.words().len()) as i32 * LINE + 44;
        Layout { is_row, seats, room, sky, notes_end, foot, height }
    }
}

/// As on the page, they go round clockwise from the top of the east side, which has the odd one.
fn ring(count: usize, hub: Option<usize>, top: i32) -> Vec<Point> {
    const RADII: Point = (290, 95);
    let around = count - usize::from(hub.is_some());
    let east = around.div_ceil(2);
    let seat = |place: usize| {
        let (start, rank, side) = if place < east { (270, place, east) } else { (90, place - east, around - east) };
        let degrees = start + (90 * (2 * rank + 1) / side) as i32;
        (WIDTH / 2 + RADII.0 * sine(degrees + 90) / 1_000, RADII.1 * sine(degrees) / 1_000)
    };
    let mut seats = Vec::from_iter((0..around).map(seat));
    hub.inspect(|hub| seats.insert(*hub, (WIDTH / 2, 0)));
    let highest = seats.iter().map(|it| it.1).min().unwrap_or(0);
    seats.into_iter().map(|(x, y)| (x, top + y - highest)).collect()
}

/// In thousandths, by Bhaskara's formula, so that no platform's library can move a pixel.
fn sine(degrees: i32) -> i32 {
    let (half, sign) = (degrees % 180, if degrees % 360 < 180 { 1 } else { -1 });
    sign * 4_000 * half * (180 - half) / (40_500 - half * (180 - half))
}

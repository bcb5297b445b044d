//! Which row of the sequence is kept in sight, and so which are drawn.

use std::ops::Range;

use web_sys::Element;

use super::parts::show_column;

pub const ROW_PX: usize = 34;
/// How many rows are kept in sight from the followed one down, counting the one that the heads push out.
pub const BELOW: usize = 4;

#[derive(Default)]
pub struct Sight {
    /// A row, and the column of its agent. None once the person has scrolled away.
    followed: Option<(usize, Option<usize>)>,
    /// How many times a row has been asked for.
    pub follows: u32,
    /// A key or a step must not wait for rows that are out of sight, so those are drawn only in a lull.
    pub draws_all: bool,
    /// Yew may let an event in between a render and its effects, so a row can be followed and not yet scrolled to.
    is_scroll_due: bool,
    /// How the pane stood when it was last looked at.
    pane: Option<Pane>,
}

/// In pixels.
#[derive(Clone, Copy)]
pub struct Pane {
    top: usize,
    height: usize,
}

impl Pane {
    pub fn of(scroller: &Element) -> Self {
        // Safari's is negative while it bounces.
        Self { top: scroller.scroll_top().max(0) as usize, height: scroller.client_height() as usize }
    }

    pub fn rows(self) -> Range<usize> {
        self.top / ROW_PX..self.top / ROW_PX + self.height / ROW_PX
    }
}

impl Sight {
    pub fn follow(&mut self, row: usize, column: Option<usize>) {
        (self.followed, self.follows) = (Some((row, column)), self.follows + 1);
        (self.draws_all, self.is_scroll_due) = (false, true);
    }

    /// Says whether the person scrolled. The browser also reports our own scrolls, and those that a new size forces.
    pub fn note_scroll(&mut self, now: Pane) -> bool {
        let is_by_hand = self.pane.replace(now).is_some_and(|last| last.top != now.top && last.height == now.height);
        self.followed.take_if(|(row, _)| is_by_hand && !self.is_scroll_due && !now.rows().contains(row));
        is_by_hand
    }

    pub fn rows_to_draw(&self, window: Range<usize>) -> Range<usize> {
        const USUAL_HEIGHT: usize = 20;
        let reach = self.pane.map_or(USUAL_HEIGHT, |pane| pane.rows().len()) + BELOW;
        let within = |row: usize| row.clamp(window.start, window.end);
        match self.followed.filter(|(row, _)| !self.draws_all && within(*row) == *row) {
            Some((row, _)) => within(row.saturating_sub(reach))..within(row + reach),
            None => window,
        }
    }

    /// Scrolls to the followed row, with the next two below it and, if there is room, two above.
    pub fn show(&mut self, scroller: &Element, columns: usize) {
        if let Some((row, column)) = self.followed {
            // The heads lie over the first row in sight.
            let (top, bottom) = ((row * ROW_PX) as i32, ((row + BELOW) * ROW_PX) as i32);
            let height = scroller.client_height();
            scroller.set_scroll_top(scroller.scroll_top().min(top - 2 * ROW_PX as i32).max(bottom - height).min(top));
            column.inspect(|column| show_column(scroller, *column, columns));
        }
        self.note_shown(Pane::of(scroller));
    }

    fn note_shown(&mut self, pane: Pane) {
        (self.pane, self.is_scroll_due) = (Some(pane), false);
    }
}

#[cfg(test)]
mod tests {
    use super::{Pane, ROW_PX, Sight};

    fn pane(first_row: usize, rows: usize) -> Pane {
        Pane { top: first_row * ROW_PX, height: rows * ROW_PX }
    }

    fn at_row_500() -> Sight {
        let mut sight = Sight::default();
        sight.follow(500, None);
        sight.note_shown(pane(497, 6));
        sight
    }

    #[test]
    fn only_rows_that_can_be_in_sight_are_drawn_until_the_person_scrolls_away() {
        let mut sight = at_row_500();
        assert!(sight.note_scroll(pane(498, 6)));
        assert_eq!(sight.rows_to_draw(440..560), 490..510);
        assert_eq!(sight.rows_to_draw(495..505), 495..505);
        assert_eq!(sight.rows_to_draw(900..1020), 900..1020);
        assert!(sight.note_scroll(pane(480, 6)));
        assert_eq!(sight.rows_to_draw(440..560), 440..560);
    }

    #[test]
    fn neither_our_own_scroll_nor_a_new_size_is_the_persons() {
        for now in [pane(497, 6), pane(497, 2), pane(490, 7)] {
            let mut sight = at_row_500();
            assert!(!sight.note_scroll(now));
            assert_eq!(sight.followed, Some((500, None)));
        }
    }

    #[test]
    fn a_row_that_is_yet_to_be_scrolled_to_outlasts_a_scroll() {
        let mut sight = at_row_500();
        sight.follow(9, None);
        sight.note_scroll(pane(496, 6));
        assert_eq!(sight.followed, Some((9, None)));
    }
}

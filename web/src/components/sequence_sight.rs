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
    /// The pane's, in rows.
    height: Option<usize>,
    /// Where it was last scrolled to from here, in pixels.
    own_top: i32,
}

impl Sight {
    pub fn follow(&mut self, row: usize, column: Option<usize>) {
        (self.followed, self.follows, self.draws_all) = (Some((row, column)), self.follows + 1, false);
    }

    /// A row that has left the sight only because the pane has shrunk is still followed.
    pub fn note_scroll(&mut self, top: i32, rows_in_sight: Range<usize>) {
        self.height = Some(rows_in_sight.len());
        self.followed.take_if(|(row, _)| top != self.own_top && !rows_in_sight.contains(row));
    }

    pub fn rows_to_draw(&self, window: Range<usize>) -> Range<usize> {
        const USUAL_HEIGHT: usize = 20;
        let reach = self.height.unwrap_or(USUAL_HEIGHT) + BELOW;
        let within = |row: usize| row.clamp(window.start, window.end);
        match self.followed.filter(|(row, _)| !self.draws_all && within(*row) == *row) {
            Some((row, _)) => within(row.saturating_sub(reach))..within(row + reach),
            None => window,
        }
    }

    /// Scrolls to the followed row, with the next two below it and, if there is room, two above.
    pub fn show(&mut self, scroller: &Element, columns: usize) {
        let height = scroller.client_height();
        self.height = Some(height as usize / ROW_PX);
        let Some((row, column)) = self.followed else { return };
        // The heads lie over the first row in sight.
        let (top, bottom) = ((row * ROW_PX) as i32, ((row + BELOW) * ROW_PX) as i32);
        scroller.set_scroll_top(scroller.scroll_top().min(top - 2 * ROW_PX as i32).max(bottom - height).min(top));
        self.own_top = scroller.scroll_top();
        column.inspect(|column| show_column(scroller, *column, columns));
    }
}

#[cfg(test)]
mod tests {
    use super::Sight;

    #[test]
    fn only_rows_that_can_be_in_sight_are_drawn_until_the_person_scrolls_away() {
        let mut sight = Sight::default();
        sight.follow(500, None);
        sight.note_scroll(1, 497..503);
        assert_eq!(sight.rows_to_draw(440..560), 490..510);
        assert_eq!(sight.rows_to_draw(495..505), 495..505);
        assert_eq!(sight.rows_to_draw(900..1020), 900..1020);
        sight.note_scroll(2, 480..486);
        assert_eq!(sight.rows_to_draw(440..560), 440..560);
    }
}

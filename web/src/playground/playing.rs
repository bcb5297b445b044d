//! Playing, stepping and seeking.

use api::MoveKind;

use super::{Notice, Playground};
use crate::analysis::Mode;
use crate::intent::Playback;

impl Playground {
    /// How long the current step stays on screen before the next is played.
    pub fn dwell_ms(&self) -> u32 {
        self.dwell_ms_of(self.view().and_then(|view| Some(view.step.as_ref()?.kind)))
    }

    pub fn dwell_ms_of(&self, kind: Option<MoveKind>) -> u32 {
        let at_normal_speed = match kind {
            Some(MoveKind::Act) => 1_600.0,
            Some(MoveKind::Send | MoveKind::Operation) => 1_100.0,
            _ => 600.0,
        };
        (at_normal_speed / self.speed) as u32
    }

    pub fn play_on(&mut self) {
        self.seek(self.cursor() + 1);
    }

    /// Playing from a caption begins with a step, so the run does not stop there twice.
    pub(super) fn pause_at_caption(&mut self) {
        self.is_playing &= self.view().and_then(|view| view.tour.as_ref()).is_none_or(|tour| tour.caption.is_none());
    }

    pub(super) fn steer(&mut self, playback: Playback) {
        let (cursor, was_playing) = (self.cursor(), std::mem::take(&mut self.is_playing));
        if !matches!(playback, Playback::Stop | Playback::Speed(_)) {
            self.analysis.mode = Mode::Run;
        }
        match playback {
            Playback::PlayOrPause if was_playing => {}
            Playback::PlayOrPause => {
                self.is_playing = true;
                let Some(length) = self.view().map(|view| view.length) else { return };
                self.seek(if cursor < length { cursor + 1 } else { 0 });
            }
            Playback::Step => self.seek(cursor + 1),
            Playback::Back => self.seek(cursor.saturating_sub(1)),
            Playback::Reset => self.seek(0),
            Playback::End => self.seek(usize::MAX),
            Playback::Seek(cursor) => self.seek(cursor),
            Playback::Speed(speed) => (self.speed, self.is_playing) = (speed, was_playing),
            Playback::Stop if self.conductor.is_busy() && self.room.is_none() => self.abandon(Notice::Stopped),
            Playback::Stop => {}
        }
    }

    pub(super) fn seek(&mut self, cursor: usize) {
        (self.chosen_span, self.paused_at) = (None, None);
        match &mut self.room {
            Some(room) => room.seek(cursor),
            None => self.conductor.seek(cursor),
        }
    }
}

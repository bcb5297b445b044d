//! Playing, stepping and seeking.

use engine::EventKind;

use super::{Notice, Playground};
use crate::analysis::Mode;
use crate::intent::Transport;

impl Playground {
    /// How long the current step stays on screen before the next is played.
    pub fn dwell_ms(&self) -> u32 {
        let at_normal_speed = match self.view().and_then(|view| Some(view.step.as_ref()?.kind)) {
            Some(EventKind::Act) => 1_600.0,
            Some(EventKind::Send | EventKind::Operation) => 1_100.0,
            _ => 600.0,
        };
        (at_normal_speed / self.speed) as u32
    }

    pub fn play_on(&mut self) {
        self.seek(self.cursor() + 1);
    }

    pub(super) fn steer(&mut self, transport: Transport) {
        let (cursor, was_playing) = (self.cursor(), std::mem::take(&mut self.is_playing));
        if !matches!(transport, Transport::Stop | Transport::Speed(_)) {
            self.analysis.mode = Mode::Run;
        }
        match transport {
            Transport::PlayOrPause if was_playing => {}
            Transport::PlayOrPause => {
                let Some(length) = self.view().map(|view| view.length) else { return };
                self.is_playing = true;
                self.seek(if cursor < length { cursor + 1 } else { 0 });
            }
            Transport::Step => self.seek(cursor + 1),
            Transport::Back => self.seek(cursor.saturating_sub(1)),
            Transport::Reset => self.seek(0),
            Transport::End => self.seek(usize::MAX),
            Transport::Seek(cursor) => self.seek(cursor),
            Transport::Speed(speed) => (self.speed, self.is_playing) = (speed, was_playing),
            Transport::Stop if self.conductor.is_busy() && self.room.is_none() => self.abandon(Notice::Stopped),
            Transport::Stop => {}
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

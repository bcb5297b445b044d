//! The author's captions. One is shown at its step, or wherever its sentence comes to hold.

use api::stage::Tour;
use model::Model;
use project::State;

use crate::Director;
use crate::goals::Moment;

/// The stops of a longer run are not counted.
const LONGEST_COUNTED: usize = 300;

impl Director<'_> {
    /// `stops` is what [`Director::stops`] gave. A caption could give away any agent's secrets, so a viewer gets none.
    pub fn tour(&self, state: &State, cursor: usize, stops: Option<&[usize]>) -> Option<Tour> {
        let has_stops =
            !self.model.staging.captions.is_empty() && self.viewers.is_empty() && stops.is_none_or(|it| !it.is_empty());
        has_stops.then(|| Tour {
            caption: self.caption(state, cursor),
            stops: stops.map(|stops| (stops.partition_point(|stop| *stop <= cursor), stops.len())),
        })
    }

    pub fn caption(&self, state: &State, cursor: usize) -> Option<String> {
        let mut now = self.sentences(state, cursor);
        if let Some(earlier) = cursor.checked_sub(1).filter(|_| !now.is_empty()) {
            let before = self.sentences(&self.history.state_at(self.model, earlier), earlier);
            now.retain(|it| !before.contains(it));
        }
        (!now.is_empty()).then(|| now.join(" "))
    }

    /// The cursors that have a caption.
    pub fn stops(&self) -> Option<Vec<usize>> {
        let steps = Some(self.history.steps())
            .filter(|it| it.len() <= LONGEST_COUNTED && !self.model.staging.captions.is_empty())?;
        let (mut state, mut before, mut stops) = (self.model.start(), Vec::new(), Vec::new());
        for cursor in 0..=steps.len() {
            steps[..cursor].last().inspect(|step| self.model.commit(&mut state, step));
            let now = self.sentences(&state, cursor);
            stops.extend(now.iter().any(|it| !before.contains(it)).then_some(cursor));
            before = now;
        }
        Some(stops)
    }

    fn sentences(&self, state: &State, cursor: usize) -> Vec<String> {
        let (moment, staging) = (Moment::new(self.model, state, &self.history.steps()[..cursor]), &self.model.staging);
        let captions =
            staging.captions.iter().filter(|it| it.step.is_none_or(|step| step == cursor) && self.viewers.is_empty());
        let sentences = captions.filter_map(|caption| {
            let values = moment.solutions(&caption.goals, &Vec::from_iter(&caption.text.gaps), 1)?.pop()?;
            Some(caption.text.fill(values.iter().map(|it| staging.phrases.plain(it))))
        });
        sentences.collect()
    }
}

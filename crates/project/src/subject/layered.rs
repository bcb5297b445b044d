//! A project with no LCC agents, as a search sees it.

use std::rc::Rc;

use layer::{Cells, Layer};
use verify::Layered;

use crate::{State, Subject};

impl Layered for Subject {
    fn cells(&self, start: &State) -> Option<Vec<Box<dyn Cells>>> {
        let layers = self.model.lcc().is_none().then(|| self.model.inspect(start.layers()))?;
        layers.map(|layer| layer.cells(&self.viewpoint())).collect()
    }

    fn renumbers(&self) -> bool {
        self.numbers_in_use(self.model.layers()).is_some()
    }

    fn layers(&self, state: &State) -> Vec<Rc<dyn Layer>> {
        self.renumbered(state).layers().to_vec()
    }

    fn state_of_layers(&self, time: u64, layers: Vec<Rc<dyn Layer>>) -> State {
        self.model.state_of_layers(time, layers)
    }

    fn do_moves_read_time(&self) -> bool {
        self.does_time_pass() && self.model.inspected().any(|layer| layer.moves_read_time())
    }
}

//! The root component, which only draws. The driver's work is done outside Yew's scheduler, since that can wait on a
//! timer: while keys are coming fast an edit would go unsaved, and in a hidden tab everything would be late.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use yew::prelude::*;

use crate::driver::{Driver, Message};

pub struct App(Rc<RefCell<Driver>>);

impl Component for App {
    type Message = ();
    type Properties = ();

    fn create(context: &Context<App>) -> App {
        let redraw = context.link().callback(|()| ());
        App(Rc::new_cyclic(|driver: &Weak<RefCell<Driver>>| {
            let driver = driver.clone();
            // A message waits for the code that sent it to end, so it may be sent from anywhere.
            let post = move |message: Message| {
                let (driver, redraw) = (driver.clone(), redraw.clone());
                yew::platform::spawn_local(async move {
                    if driver.upgrade().is_some_and(|driver| driver.borrow_mut().update(message)) {
                        redraw.emit(());
                    }
                });
            };
            RefCell::new(Driver::new(post.into()))
        }))
    }

    fn view(&self, _: &Context<App>) -> Html {
        self.0.borrow().view()
    }

    fn rendered(&mut self, _: &Context<App>, _: bool) {
        self.0.borrow_mut().rendered();
    }
}

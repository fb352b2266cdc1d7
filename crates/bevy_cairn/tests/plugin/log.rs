//! Collects the warnings of all tests, whose systems run on shared threads.

use std::{
    fmt::Debug,
    sync::{Mutex, Once},
};

use bevy::log::{
    Level,
    tracing::{Event, Subscriber, field::Field, subscriber::set_global_default},
    tracing_subscriber::{Layer, Registry, layer::Context, prelude::*},
};

static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Collector;

impl<S: Subscriber> Layer<S> for Collector {
    fn on_event(&self, event: &Event, _: Context<S>) {
        if *event.metadata().level() <= Level::WARN {
            event.record(&mut |_: &Field, message: &dyn Debug| {
                WARNINGS.lock().unwrap().push(format!("{message:?}"));
            });
        }
    }
}

pub fn listen() {
    static START: Once = Once::new();
    START.call_once(|| set_global_default(Registry::default().with(Collector)).unwrap());
}

/// The warnings that mention `name`, which no other test may use.
pub fn warnings_about(name: &str) -> Vec<String> {
    let warnings = WARNINGS.lock().unwrap();
    let about = warnings.iter().filter(|warning| warning.contains(name));
    about.cloned().collect()
}

#[track_caller]
pub fn assert_one_warning(name: &str, cause: &str) {
    let warnings = warnings_about(name);
    let as_expected = matches!(&warnings[..], [warning] if warning.contains(cause));
    assert!(
        as_expected,
        "expected one about {name} and {cause}: {warnings:#?}"
    );
}

//! Imports run one way.

use std::path::Path;

use cairn_layers::{Uses, circles, uses};

fn uses_in(name: &str, depth: usize) -> Uses {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{name}/src"));
    uses(&source, depth).unwrap()
}

#[test]
fn each_folder_of_the_engine_uses_only_those_before_it() {
    let order = [
        "tuning", "parallel", "state", "collide", "graph", "solve", "features", "world",
    ];
    let uses = uses_in("cairn_solver", 1);
    assert_eq!(circles(&uses), [].into());
    for (place, folder) in order.iter().enumerate() {
        for later in &order[place + 1..] {
            assert!(!uses[*folder].contains(*later), "{folder} uses {later}");
        }
    }
    assert!(uses["world"].contains("state"));
}

#[test]
fn no_files_of_the_plugin_use_each_other_in_a_circle() {
    let uses = uses_in("bevy_cairn", usize::MAX);
    assert_eq!(circles(&uses), [].into());
    assert!(uses["queries"].contains("simulation"));
}

#[test]
fn no_files_of_the_4d_engine_use_each_other_in_a_circle() {
    assert_eq!(circles(&uses_in("cairn_4d", usize::MAX)), [].into());
}

#[test]
fn a_circle_is_found() {
    let uses =
        [("a", "b"), ("b", "a"), ("c", "a")].map(|(from, to)| (from.into(), [to.into()].into()));
    assert_eq!(
        circles(&uses.into()),
        [vec!["a", "b"], vec!["b", "a"]].into()
    );
}

//! The small game, whose crates stay where they are.

fn main() {
    cairn_download::game().run();
}

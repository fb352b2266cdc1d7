//! `bevy-inspector-egui` shows and edits Cairn's components while the physics runs.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_cairn::prelude::*;
use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, RawInput};
use bevy_inspector_egui::{DefaultInspectorConfigPlugin, bevy_inspector::ui_for_entity};

struct Editor {
    app: App,
    context: egui::Context,
    body: Entity,
}

impl Editor {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugin::default()))
            .add_plugins((DefaultInspectorConfigPlugin, PhysicsPanelPlugin))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        app.finish();
        let floor = Transform::from_xyz(0.0, -0.5, 0.0);
        app.world_mut()
            .spawn((Collider::cuboid(9.0, 1.0, 9.0), floor));
        let ball = (RigidBody::Dynamic, Collider::sphere(0.625), Mass(7.25));
        let place = Transform::from_xyz(0.0, 1.0, 0.0);
        let body = app.world_mut().spawn((ball, place)).id();
        let context = egui::Context::default();
        context.all_styles_mut(|style| style.animation_time = 0.0);
        Self { app, context, body }
    }

    /// Returns each text that was drawn, and where.
    fn frame(&mut self, events: Vec<Event>) -> Vec<(String, Pos2)> {
        self.app.update();
        let input = RawInput {
            events,
            ..default()
        };
        let show = |ui: &mut egui::Ui| ui_for_entity(self.app.world_mut(), self.body, ui);
        let mut output = self.context.run_ui(input, show);
        output.textures_delta.clear();
        let text = |shape: &egui::epaint::ClippedShape| match &shape.shape {
            egui::Shape::Text(text) => Some((
                text.galley.text().to_owned(),
                text.visual_bounding_rect().center(),
            )),
            _ => None,
        };
        output.shapes.iter().filter_map(text).collect()
    }

    fn click(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let texts = self.frame(vec![]);
        let &(_, pos) =
            (texts.iter().find(|(text, _)| is_wanted(text))).unwrap_or_else(|| panic!("{texts:?}"));
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let click = |pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        };
        for events in [
            vec![Event::PointerMoved(pos)],
            vec![click(true)],
            vec![click(false)],
            vec![],
        ] {
            self.frame(events);
        }
    }

    /// Opens a component, clicks the field that shows a number, and types another.
    fn retype(&mut self, component: &str, old: f32, new: &str) {
        self.click(|text| text == component);
        self.click(|text| text.parse() == Ok(old));
        let enter = Event::Key {
            key: Key::Enter,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::Text(new.into())]);
        self.frame(vec![enter]);
    }

    fn run(&mut self, frames: usize) -> &Simulation {
        (0..frames).for_each(|_| _ = self.frame(vec![]));
        self.app.world().resource()
    }
}

#[test]
fn typing_a_mass_and_a_radius_changes_the_body() {
    let mut editor = Editor::new();
    let body = editor.body;
    editor.run(5);
    editor.retype("Mass", 7.25, "20");
    editor.retype("Collider", 0.625, "0.25");
    let simulation = editor.run(90);
    assert_eq!(simulation.mass(body), Some(20.0));
    assert!((simulation.body(body).unwrap().position.y - 0.25).abs() < 0.01);
}

#[test]
fn looking_changes_nothing() {
    let (mut watched, mut alone) = (Editor::new(), Editor::new());
    (watched.context).memory_mut(|memory| memory.set_everything_is_visible(true));
    (0..120).for_each(|_| alone.app.update());
    assert_eq!(watched.run(120).state_hash(), alone.run(0).state_hash());
    assert!(
        watched
            .app
            .world()
            .entity(watched.body)
            .contains::<Sleeping>()
    );
}

//! Rows of links with every kind of joint, and trains of gears.

use cairn_solver::{Quat, Vec3};

use super::Dice;
use super::props::THINNEST;
use crate::scene::{Drive, Joint, Kind, Prop, Scene, Solid};

impl Scene {
    pub(super) fn linkage(&mut self, dice: &mut Dice) {
        match dice.chance(0.1) {
            true => self.gear_train(dice),
            false => self.row_of_links(dice),
        }
    }

    fn row_of_links(&mut self, dice: &mut Dice) {
        let (length, count) = (dice.spread(0.1, 1.0), dice.count(1..=12));
        let lean = Quat::from_rotation_z(dice.between(0.3, 1.5));
        let top = Vec3::Y * (length * count as f32 * dice.between(1.2, 1.6) + 0.5);
        let at = |links: f32| top + lean * Vec3::NEG_Y * (length * links);
        let (is_hung, driven_share) = (dice.chance(0.6), dice.pick(&[0.0, 0.0, 0.5]));
        for index in 0..count {
            let width = (length / dice.spread(2.0, 40.0)).max(THINNEST);
            let solid = dice.convex(Vec3::new(width, 0.8 * length, width));
            self.props.push(Prop {
                rotation: lean.into(),
                ..dice.prop(solid, at(index as f32 + 0.5))
            });
            if index == 0 && !is_hung {
                continue;
            }
            let kind = dice.joint_kind(length);
            let half_span = match kind {
                Kind::Distance { .. } => 0.1,
                _ => 0.0,
            };
            let joint = Joint {
                first: index.checked_sub(1),
                second: index,
                anchors: [-half_span, half_span].map(|way| at(index as f32 + way).into()),
                axis: dice.direction().into(),
                kind,
                motor: None,
            };
            self.join(joint, length, driven_share, dice);
        }
    }

    fn gear_train(&mut self, dice: &mut Dice) {
        let (radius, axis) = (dice.spread(0.05, 0.5), dice.direction());
        for index in 0..dice.count(2..=4) {
            let hub = Vec3::new(-2.5 * radius * index as f32, 2.0 * radius + 0.5, 0.0);
            let height = (radius / dice.spread(1.0, 20.0)).max(THINNEST);
            let (wheel, rotation) = match dice.is_planar {
                true => (
                    Solid::Rectangle {
                        size: [0.0; 2],
                        radius,
                    },
                    Quat::IDENTITY,
                ),
                false => (
                    Solid::Cylinder { radius, height },
                    Quat::from_rotation_arc(Vec3::Y, axis),
                ),
            };
            self.props.push(Prop {
                rotation: rotation.into(),
                center_of_mass: Some([radius * dice.between(0.0, 0.5), 0.0, 0.0]),
                ..dice.prop(wheel, hub)
            });
            let axle = Joint {
                first: None,
                second: index,
                anchors: [hub.into(); 2],
                axis: axis.into(),
                kind: Kind::Hinge { limit: None },
                motor: None,
            };
            if let first @ Some(_) = index.checked_sub(1) {
                let ratio = -dice.spread(0.3, 3.0);
                self.joints.push(Joint {
                    first,
                    kind: Kind::Gear { ratio },
                    ..axle.clone()
                });
            }
            self.join(axle, radius, 0.3, dice);
        }
    }

    /// Adds a joint, perhaps with a motor that suits its second body, which is `length` long.
    fn join(&mut self, mut joint: Joint, length: f32, driven_share: f32, dice: &mut Dice) {
        let prop = &self.props[joint.second];
        let mass =
            (prop.solid.shape()).map_or(1.0, |shape| shape.mass_properties(prop.density).mass);
        // The axis's unit, in m or rad, and the lever that turns a force into its effort.
        let (unit, lever) = match joint.kind {
            Kind::Ball { .. } | Kind::Hinge { .. } => (1.0, length),
            _ => (0.1 * length, 1.0),
        };
        let force = mass * 9.81 * lever * dice.spread(0.3, 30.0);
        let speed = unit * dice.spread(0.1, 10.0);
        let drives = [
            Drive::Velocity { speed, force },
            Drive::Velocity { speed: 0.0, force },
            Drive::Position {
                target: unit * dice.between(-1.0, 1.0),
                speed,
                force,
            },
            Drive::Spring {
                stiffness: force / unit,
                damping: force / unit * dice.pick(&[0.0, 0.05]),
            },
        ];
        // A ball's spring has no one energy at a large turn.
        let choices = match joint.kind {
            Kind::Ball { .. } => &drives[..3],
            _ => &drives,
        };
        if joint.kind != Kind::Fixed && dice.chance(driven_share) {
            joint.motor = Some(dice.pick(choices));
        }
        self.joints.push(joint);
    }
}

impl Dice {
    /// For links `length` apart.
    fn joint_kind(&mut self, length: f32) -> Kind {
        let [cone, twist, limit] = [(); 3].map(|()| {
            let angle = self.between(0.2, 1.3);
            self.chance(0.5).then_some(angle)
        });
        let (travel, span) = (length * self.between(0.05, 0.3), 0.2 * length);
        let swing = self.between(0.2, 1.0);
        let range = self.pick(&[[span, span], [0.0, span], [0.5 * span, 2.0 * span]]);
        let ball = match self.is_planar {
            true => Kind::Hinge { limit: twist },
            false => Kind::Ball { cone, twist },
        };
        self.pick(&[
            ball,
            ball,
            Kind::Hinge { limit },
            Kind::Hinge { limit },
            Kind::Slider { limit: travel },
            Kind::Fixed,
            Kind::Distance { range },
            Kind::Cardan { travel, swing },
        ])
    }
}

//! Smooths motion between fixed ticks.
//!
//! Between ticks, the [`Transform`] of a moving body shows a pose between those of its last two
//! steps. The true pose is put back before the next tick, so fixed systems never see a smoothed one.

use bevy::prelude::*;

use crate::disabling::{run_alone, run_alone_with};
use crate::hierarchy::Nodes;
use crate::motions::Motions;
use crate::sync::cells::follow_cells;
use crate::worlds::WorldsMut;

fn smooth(motions: &mut Motions, time: &Time<Fixed>, transforms: &mut Nodes<&mut Transform>) {
    motions.show(transforms, Some(time.overstep_fraction().min(1.0)));
    motions.is_smoothed = true;
}

pub(crate) fn show_smoothed_poses(
    time: Res<Time<Fixed>>,
    mut worlds: WorldsMut,
    mut transforms: Nodes<&mut Transform>,
) {
    for simulation in worlds.iter() {
        smooth(&mut simulation.motions, &time, &mut transforms);
    }
}

pub(crate) fn restore_true_poses(mut worlds: WorldsMut, mut transforms: Nodes<&mut Transform>) {
    for simulation in worlds.iter() {
        if std::mem::take(&mut simulation.motions.is_smoothed) {
            simulation.motions.show(&mut transforms, None);
        }
    }
}

pub(crate) fn forget_motions(mut worlds: WorldsMut) {
    worlds.iter().for_each(|own| own.motions.clear());
}

/// Does `work` while the transforms hold true poses, and then smooths those that were smoothed.
pub(crate) fn with_true_poses<T>(world: &mut World, work: impl FnOnce(&mut World) -> T) -> T {
    let list = |In(()), mut worlds: WorldsMut| {
        let smoothed = worlds.iter().filter(|own| own.motions.is_smoothed);
        Vec::from_iter(smoothed.map(|own| own.world))
    };
    let smoothed = run_alone_with(world, list, ()).unwrap_or_default();
    run_alone(world, follow_cells);
    run_alone(world, restore_true_poses);
    let result = work(world);
    run_alone_with(world, smooth_again, smoothed);
    result
}

fn smooth_again(
    In(smoothed): In<Vec<Option<Entity>>>,
    time: Res<Time<Fixed>>,
    mut worlds: WorldsMut,
    mut transforms: Nodes<&mut Transform>,
) {
    for world in smoothed {
        smooth(&mut worlds.get(world).motions, &time, &mut transforms);
    }
}

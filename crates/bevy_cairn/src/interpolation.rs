//! Smooths motion between fixed ticks.
//!
//! Between ticks, the [`Transform`] of a moving body shows a pose between those of its last two
//! steps. The true pose is put back before the next tick, so fixed systems never see a smoothed one.

use bevy::prelude::*;

use crate::Simulation;
use crate::hierarchy::Nodes;

pub(crate) fn show_smoothed_poses(
    time: Res<Time<Fixed>>,
    mut simulation: ResMut<Simulation>,
    mut transforms: Nodes<&mut Transform>,
) {
    let fraction = time.overstep_fraction().min(1.0);
    simulation.motions.show(&mut transforms, Some(fraction));
    simulation.motions.is_smoothed = true;
}

pub(crate) fn restore_true_poses(
    mut simulation: ResMut<Simulation>,
    mut transforms: Nodes<&mut Transform>,
) {
    if std::mem::take(&mut simulation.motions.is_smoothed) {
        simulation.motions.show(&mut transforms, None);
    }
}

pub(crate) fn forget_motions(mut simulation: ResMut<Simulation>) {
    simulation.motions.clear();
}

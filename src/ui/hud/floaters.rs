//! Damage numbers and gains, which rise from a head for a moment.

use bevy::prelude::*;

use super::pins::{Pin, PinBoard, pinned};
use crate::{
    play::{
        Hero, Stage, Walker,
        story::{Blow, Notice},
    },
    ui::{
        UiSet, Words,
        theme::{BODY, EMBER, GOLD, JADE, LARGE, pill, row},
    },
    view::{Gallery, InScene},
};

/// Units of height a second.
const RISE: f32 = 1.1;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (show_blows, show_gains, float).in_set(UiSet::Show));
}

/// Seconds left.
#[derive(Component)]
#[require(InScene)]
struct Floater(f32);

fn show_blows(
    mut commands: Commands,
    mut blows: MessageReader<Blow>,
    words: Res<Words>,
    board: Single<Entity, With<PinBoard>>,
    walkers: Query<(&Walker, Has<Hero>)>,
) {
    for blow in blows.read() {
        let Ok((walker, is_hero)) = walkers.get(blow.on) else { continue };
        let number =
            words.floating(format!("-{}", blow.damage), LARGE + 3.0, if is_hero { EMBER } else { GOLD });
        commands.spawn((
            Floater(0.9),
            pinned(*board, Pin { at: walker.position().extend(1.2), follows: None }),
            children![number],
        ));
    }
}

fn show_gains(
    mut commands: Commands,
    mut notices: MessageReader<Notice>,
    stage: Res<Stage>,
    words: Res<Words>,
    board: Single<Entity, With<PinBoard>>,
    hero: Single<Entity, With<Hero>>,
    mut gallery: Gallery,
) {
    let world = stage.world();
    let gains = notices.read().filter_map(|notice| {
        if let Notice::Gained(item, count) = *notice { Some((item, count)) } else { None }
    });
    for (place, (item, count)) in gains.enumerate() {
        let pin = Pin { at: Vec3::Z * (2.4 + 0.9 * place as f32), follows: Some(*hero) };
        commands.spawn((Floater(1.8), pinned(*board, pin))).with_children(|floater| {
            let mut line = floater.spawn(pill(row(4.0)));
            if let Some(icon) = world[item].icon {
                let image = gallery.image(world.art.icons[icon]);
                line.with_child((
                    ImageNode::new(image),
                    Node { width: px(26), height: px(26), ..default() },
                    Pickable::IGNORE,
                ));
            }
            line.with_child(words.floating(format!("{} +{count}", words.of(&world[item].name)), BODY, JADE));
        });
    }
}

fn float(mut commands: Commands, time: Res<Time>, mut floaters: Query<(Entity, &mut Floater, &mut Pin)>) {
    for (entity, mut floater, mut pin) in &mut floaters {
        floater.0 -= time.delta_secs();
        pin.at.z += RISE * floater.0.min(1.0) * time.delta_secs();
        if floater.0 <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

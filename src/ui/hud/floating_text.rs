//! Damage numbers and gains, which rise from a head for a moment.

use bevy::prelude::*;

use super::pins::{Pin, PinBoard, SceneLabel, pinned};
use crate::{
    play::{Blow, Exposed, Fighter, Hero, Stage, StoryEvent, Walker, WorldFlags},
    ui::{
        Localization, UiSet,
        tones::{FAINT, HEADING, Ink, LINK, NOTE, WARNING},
        widgets::{BODY, LARGE, SMALL, pill, row},
    },
    view::{DespawnOnSceneChange, ImageCache},
};

/// How fast the text rises, in units of z per second.
const RISE: f32 = 1.1;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (show_blows, show_broken_guards, show_gains, show_xp, float).in_set(UiSet::Show));
}

/// The seconds until the text is despawned.
#[derive(Component)]
#[require(DespawnOnSceneChange, SceneLabel { rank: 3 })]
struct FloatingText(f32);

fn show_blows(
    mut commands: Commands,
    mut blows: MessageReader<Blow>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    board: Single<Entity, With<PinBoard>>,
    walkers: Query<(&Walker, &Fighter, Has<Hero>)>,
) {
    for blow in blows.read() {
        let Ok((walker, fighter, is_hero)) = walkers.get(blow.on) else { continue };
        let (size, colour) = if is_hero {
            (LARGE, WARNING)
        } else if fighter.guard.is_some() {
            (SMALL, FAINT)
        } else {
            (LARGE, HEADING)
        };
        let number = (
            Text::new(format!("-{}", blow.damage)),
            locale.font(size).with_font_weight(FontWeight::BOLD),
            Ink(colour),
            TextLayout::no_wrap(),
            Pickable::IGNORE,
        );
        commands.spawn((
            FloatingText(0.9),
            pinned(
                *board,
                Pin {
                    at: stage[walker.scene()].on_ground(walker.position())
                        + Vec3::Z * if is_hero { 2.0 } else { 1.5 },
                    follows: None,
                },
            ),
            children![(pill(default()), children![number])],
        ));
    }
}

fn show_broken_guards(
    mut commands: Commands,
    locale: Res<Localization>,
    board: Single<Entity, With<PinBoard>>,
    exposed: Query<Entity, Added<Exposed>>,
) {
    for monster in &exposed {
        let text = locale.floating(locale.get("guard-broken"), LARGE, LINK);
        commands.spawn((
            FloatingText(1.6),
            pinned(*board, Pin { at: Vec3::Z * 2.4, follows: Some(monster) }),
            children![(pill(default()), children![text])],
        ));
    }
}

fn show_gains(
    mut commands: Commands,
    mut events: MessageReader<StoryEvent>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    board: Single<Entity, With<PinBoard>>,
    flags: Res<WorldFlags>,
    hero: Single<Entity, With<Hero>>,
    mut image_cache: ImageCache,
) {
    let gains = events.read().filter_map(|event| match *event {
        StoryEvent::ItemGained(item, count) => Some((item, format!("+{count}"), LINK)),
        StoryEvent::ItemSpent(item, count) => Some((item, format!("-{count}"), FAINT)),
        _ => None,
    });
    for (place, (item, count, colour)) in gains.filter(|&(item, ..)| !stage[item].is_counter).enumerate() {
        let pin = Pin { at: Vec3::Z * (2.7 + 0.9 * place as f32), follows: Some(*hero) };
        commands.spawn((FloatingText(1.8), pinned(*board, pin))).with_children(|floating| {
            let mut line = floating.spawn(pill(row(4.0)));
            if let Some(icon) = stage[item].icon(&flags) {
                let image = image_cache.image(stage.art.icons[icon]);
                line.with_child((
                    ImageNode::new(image),
                    Node { width: px(26), height: px(26), ..default() },
                    Pickable::IGNORE,
                ));
            }
            line.with_child(locale.floating(
                format!("{} {count}", locale.of(&stage[item].name)),
                BODY,
                colour,
            ));
        });
    }
}

fn show_xp(
    mut commands: Commands,
    locale: Res<Localization>,
    mut events: MessageReader<StoryEvent>,
    board: Single<Entity, With<PinBoard>>,
    hero: Single<Entity, With<Hero>>,
) {
    let gain: u32 =
        events.read().map(|event| if let StoryEvent::XpGained(xp) = *event { xp } else { 0 }).sum();
    if gain > 0 {
        let text = locale.floating(locale.with("xp-gained", [("amount", gain.into())]), BODY, NOTE);
        commands.spawn((
            FloatingText(1.6),
            pinned(*board, Pin { at: Vec3::Z * 2.0, follows: Some(*hero) }),
            children![(pill(default()), children![text])],
        ));
    }
}

fn float(mut commands: Commands, time: Res<Time>, mut texts: Query<(Entity, &mut FloatingText, &mut Pin)>) {
    for (entity, mut floating, mut pin) in &mut texts {
        floating.0 -= time.delta_secs();
        pin.at.z += RISE * floating.0.min(1.0) * time.delta_secs();
        if floating.0 <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

//! The banner of a journey: where it leads, through which scenes and in how long, or how to resume it.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    nav::Goal,
    play::{
        Dialogue, Down, Errand, Errands, Fighter, Hero, Intent, Progress, Route, SpawnedActor, Stage, Walker,
    },
    ui::{
        Action, Localization, UiSet,
        theme::{BODY, EMBER, FAINT, GOLD, PAPER, SKY, SMALL, column, panel, replace_children, row},
    },
    world::{ActorId, GameWorld, ItemId, Phrase, Task},
};

/// Of a longer journey, only the first few scenes and the last are named.
const MOST_SCENES: usize = 6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (show_banner, show_time_left).chain().in_set(UiSet::Show));
}

#[derive(Component)]
pub(super) struct BannerSlot;

#[derive(Component)]
struct TimeLeft;

#[derive(Clone, Default, PartialEq)]
enum Banner {
    #[default]
    None,
    Travelling {
        heading: String,
        scenes: Option<String>,
        /// The sum of each kind of toll on the way, and whether the hero has that much.
        tolls: Vec<(String, bool)>,
    },
    Fighting {
        heading: String,
    },
    Stopped {
        heading: String,
    },
}

/// The name of an errand's destination. A click on an actor or a portal gives `None`, and shows no banner.
fn destination(world: &GameWorld, progress: &Progress, errand: &Errand) -> Option<Phrase> {
    let name = match *errand {
        Errand::Step(step) => match progress.task(world, step) {
            Task::Reach { name: Some(name), .. } => return Some(name),
            task => {
                let demands = task.demands();
                let scene = demands.reaches.map(|(scene, _)| &world[scene].name);
                let item = demands.gathers().map(|(item, _)| &world[item].name);
                scene.or(item).or(demands.actor().map(|actor| &world[actor].name))?
            }
        },
        Errand::Meet(actor) => &world[actor].name,
        Errand::Go(Goal::Scene(scene)) => &world[scene].name,
        Errand::Go(Goal::Place(place)) => &world[place.scene].name,
        Errand::Go(_) | Errand::Approach(_) => return None,
    };
    Some(name.clone())
}

fn show_banner(
    mut commands: Commands,
    slot: Single<Entity, With<BannerSlot>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    route: Res<Route>,
    errands: Res<Errands>,
    dialogue: Res<Dialogue>,
    progress: Res<Progress>,
    monsters: Query<(&SpawnedActor, &Fighter), Without<Down>>,
    mut shown: Local<Banner>,
    mut last_foe: Local<Option<ActorId>>,
) {
    // The banner shows a fight if the errand's target is hostile or, with no errand, if any monster is.
    let is_foe = |who: &SpawnedActor| errands.target() == Some(who.0) || errands.current().is_none();
    let foe = monsters
        .iter()
        .filter(|(who, fighter)| fighter.is_hostile && is_foe(who))
        .map(|(who, _)| who.actor)
        .min();
    let has_changed =
        route.is_changed() || errands.is_changed() || dialogue.is_changed() || locale.is_changed();
    if std::mem::replace(&mut *last_foe, foe) == foe && !has_changed {
        return;
    }
    let heading = |key, errand: Option<&Errand>| {
        Some(locale.with(key, [("name", locale.of(&destination(&stage, &progress, errand?)?).into())]))
    };
    let legs = route.legs().zip(route.legs().skip(1));
    let names = legs.map(|(leg, next)| leg.warp.map_or(&stage[next.scene].name, |warp| &stage[warp].name));
    let mut names: Vec<_> = names.map(|name| locale.of(name)).collect();
    if names.len() > MOST_SCENES {
        names.splice(MOST_SCENES - 2..names.len() - 1, ["..."]);
    }
    let scenes =
        (!names.is_empty()).then(|| locale.with("banner-via", [("scenes", names.join(" > ").into())]));
    let mut sums = BTreeMap::<ItemId, u32>::new();
    for (item, count) in route.legs().filter_map(|leg| stage[leg.portal?].toll) {
        *sums.entry(item).or_default() += count;
    }
    let tolls = sums
        .into_iter()
        .map(|toll| (locale.toll(&stage, toll), progress.carried(toll.0) >= toll.1))
        .collect();
    let banner = match (
        heading("banner-travelling", errands.current()),
        heading("banner-stopped", errands.paused()),
    ) {
        _ if dialogue.halts_hero() || (dialogue.is_open() && route.goal().is_none()) => Banner::None,
        _ if let Some(foe) = foe => Banner::Fighting {
            heading: locale.with("banner-fighting", [("name", locale.of(&stage[foe].name).into())]),
        },
        (Some(heading), _) => Banner::Travelling { heading, scenes, tolls },
        (None, Some(heading)) => Banner::Stopped { heading },
        (None, None) => Banner::None,
    };
    if std::mem::replace(&mut *shown, banner.clone()) == banner {
        return;
    }

    replace_children(&mut commands, *slot, |slot| {
        let (heading, scenes, tolls, colour, key, intent) = match banner {
            Banner::None => return,
            Banner::Fighting { heading } => {
                slot.spawn((
                    panel(8.0, Node { max_width: percent(100), ..default() }),
                    children![locale.text(heading, BODY, EMBER)],
                ));
                return;
            }
            Banner::Travelling { heading, scenes, tolls } => {
                (heading, scenes, tolls, GOLD, "button-stop", Intent::Stop)
            }
            Banner::Stopped { heading } => {
                (heading, None, Vec::new(), FAINT, "button-resume", Intent::Resume)
            }
        };
        slot.spawn(panel(8.0, Node { max_width: percent(100), ..row(14.0) })).with_children(|banner| {
            let mut lines = banner.spawn(Node { padding: UiRect::left(px(6)), ..column(2.0) });
            lines.with_child(locale.text(heading, BODY, colour));
            if let Some(scenes) = scenes {
                lines.with_child(locale.text(scenes, SMALL, SKY));
            }
            for (toll, can_pay) in tolls {
                lines.with_child(locale.text(toll, SMALL, if can_pay { GOLD } else { EMBER }));
            }
            if intent == Intent::Stop {
                let node = Node { flex_shrink: 0.0, ..default() };
                banner.spawn((TimeLeft, locale.line("", BODY, PAPER), node));
            }
            banner.spawn(locale.button(locale.get(key), SMALL, Action::Play(intent)));
        });
    });
}

fn show_time_left(
    route: Res<Route>,
    hero: Single<&Walker, With<Hero>>,
    mut text: Single<&mut Text, With<TimeLeft>>,
) {
    let seconds = route.seconds_left(&hero).ceil() as u32;
    let time = route.goal().map(|_| format!("{}:{:02}", seconds / 60, seconds % 60));
    text.set_if_neq(Text(time.unwrap_or_default()));
}

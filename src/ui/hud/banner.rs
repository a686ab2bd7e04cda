//! The banner of a journey: where it leads, through which scenes and in how long, or how to resume it.
//!
//! While a link is pointed at, it describes the journey that a click would begin.

use bevy::prelude::*;

use crate::{
    nav::{Goal, Leg},
    play::{
        Dialogue, Difficulty, Down, Errand, Errands, Fighter, Hero, Intent, Lessons, Progress, Route,
        SpawnedActor, Stage, Walker,
    },
    ui::{
        Action, Localization, UiSet,
        input::Control,
        pointed_route::PointedRoute,
        refresh::refresh,
        route_words::clock,
        tones::{FAINT, HEADING, LINK, NOTE, TEXT, Tone, WARNING},
        widgets::{BODY, SMALL, column, panel, row},
    },
    world::{ActorId, GameWorld, Phrase, Task, Trick},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (show_banner, show_time_left).chain().in_set(UiSet::Show));
}

#[derive(Component)]
pub(super) struct BannerSlot;

#[derive(Component)]
struct TimeLeft;

#[derive(Clone, PartialEq)]
struct Banner {
    heading: (String, Tone),
    lines: Vec<(String, Tone)>,
    /// The time of a journey that has not begun. That of one under way is kept up to date in [`TimeLeft`].
    time: Option<String>,
    /// The button's label and intent.
    button: Option<(String, Intent)>,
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
        Errand::Go(Goal::Place(place)) => {
            let mut searches =
                progress.tracked_steps(world).into_iter().filter_map(|it| world[it].search.as_ref());
            searches.find(|(at, _)| *at == place).map_or(&world[place.scene].name, |(_, name)| name)
        }
        Errand::Go(Goal::Warp(warp)) => &world[warp].name,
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
    pointed: Res<PointedRoute>,
    (difficulty, lessons): (Res<Difficulty>, Res<Lessons>),
    hero: Single<&Fighter, With<Hero>>,
    monsters: Query<(&SpawnedActor, &Fighter), Without<Down>>,
    mut shown: Local<Option<Banner>>,
    mut last_fight: Local<(Option<ActorId>, bool)>,
) {
    // The banner shows a fight if the errand's target is hostile or, with no errand, if any monster is.
    let is_foe = |who: &SpawnedActor| {
        errands.target() == Some(who.0)
            || errands.current().is_none()
            || errands.target().is_some_and(|it| stage.is_for_trick(it.actor))
    };
    let foe = monsters
        .iter()
        .filter(|(who, fighter)| fighter.is_hostile && is_foe(who))
        .map(|(who, _)| who.actor)
        .min();
    let lesson = foe.and_then(|foe| stage.weakness(foe));
    let lesson = lesson.filter(|it| *difficulty != Difficulty::Story && lessons.is_shown(it.trick, &hero));
    let has_changed = route.is_changed()
        || errands.is_changed()
        || dialogue.is_changed()
        || locale.is_changed()
        || pointed.is_changed();
    if std::mem::replace(&mut *last_fight, (foe, lesson.is_some())) == (foe, lesson.is_some()) && !has_changed
    {
        return;
    }
    let heading =
        |key, errand: Option<&Errand>| Some(locale.named(key, &destination(&stage, &progress, errand?)?));
    let plain =
        |heading, colour| Banner { heading: (heading, colour), lines: Vec::new(), time: None, button: None };
    let scenes = |legs: &[Leg]| locale.scenes_ahead(&stage, legs).map(|scenes| (scenes, NOTE)).into_iter();
    let banner = if dialogue.halts_hero() || (dialogue.is_open() && route.goal().is_none()) {
        None
    } else if let Some(foe) = foe {
        let rings =
            lesson.filter(|it| it.trick != Trick::Interrupt).map(|_| (locale.get("banner-rings"), NOTE));
        let lines =
            lesson.map(|it| (locale.of(&it.lesson).to_owned(), LINK)).into_iter().chain(rings).collect();
        Some(Banner { lines, ..plain(locale.named("banner-fighting", &stage[foe].name), WARNING) })
    } else if let Some((errand, preview)) = &pointed.0 {
        heading("banner-preview", Some(errand)).map(|heading| Banner {
            lines: scenes(&preview.legs).chain(locale.warnings(&stage, preview)).collect(),
            time: (!preview.legs.is_empty()).then(|| clock(preview.seconds)),
            ..plain(heading, TEXT)
        })
    } else if let Some(heading) = heading("banner-travelling", errands.current()) {
        let (legs, tolls) = (route.legs().copied().collect::<Vec<_>>(), route.tolls(&stage));
        Some(Banner {
            lines: scenes(&legs)
                .chain(tolls.iter().map(|toll| (locale.toll(&stage, toll), HEADING)))
                .collect(),
            button: Some((locale.hint("button-stop", Control::Back), Intent::Stop)),
            ..plain(heading, HEADING)
        })
    } else {
        heading("banner-stopped", errands.paused()).map(|heading| Banner {
            button: Some((locale.hint("button-resume", Control::GoOn), Intent::Resume)),
            ..plain(heading, FAINT)
        })
    };
    if std::mem::replace(&mut *shown, banner.clone()) == banner {
        return;
    }

    refresh(&mut commands, *slot, |slot| {
        let Some(Banner { heading: (heading, colour), lines, time, button }) = banner else { return };
        slot.spawn(panel(8.0, Node { max_width: percent(100), ..row(14.0) })).with_children(|banner| {
            let mut texts = banner.spawn(Node { padding: UiRect::horizontal(px(6)), ..column(2.0) });
            texts.with_child(locale.text(heading, BODY, colour));
            for (line, colour) in lines {
                texts.with_child(locale.text(line, SMALL, colour));
            }
            let is_under_way = matches!(button, Some((_, Intent::Stop)));
            if is_under_way || time.is_some() {
                let node = Node { flex_shrink: 0.0, ..default() };
                banner
                    .spawn((locale.line(time.unwrap_or_default(), BODY, TEXT), node))
                    .insert_if(TimeLeft, || is_under_way);
            }
            if let Some((label, intent)) = button {
                banner.spawn(locale.button(label, SMALL, Action::Play(intent)));
            }
        });
    });
}

fn show_time_left(
    stage: Res<Stage>,
    route: Res<Route>,
    hero: Single<&Walker, With<Hero>>,
    mut text: Single<&mut Text, With<TimeLeft>>,
) {
    let time = route.goal().map(|_| clock(route.seconds_left(&stage, &hero)));
    text.set_if_neq(Text(time.unwrap_or_default()));
}

//! The banner of a journey: where it leads and through which scenes, or how to resume it.

use bevy::prelude::*;

use crate::{
    nav::Goal,
    play::{
        Route, Stage,
        story::{Errand, Errands, Intent, Progress},
    },
    ui::{
        Action, UiSet, Words,
        theme::{BODY, FAINT, GOLD, SKY, SMALL, column, panel, refill, row},
    },
    world::{GameWorld, Phrase, Task},
};

/// Of a longer journey, only the first few scenes and the last are named.
const MOST_SCENES: usize = 6;

pub(super) fn plugin(app: &mut App) {
    let changed =
        resource_changed::<Route>.or_eager(resource_changed::<Errands>).or_eager(resource_changed::<Words>);
    app.add_systems(Update, show_banner.run_if(changed).in_set(UiSet::Show));
}

#[derive(Component)]
pub(super) struct BannerSlot;

#[derive(Clone, Default, PartialEq)]
enum Banner {
    #[default]
    None,
    Travelling {
        heading: String,
        scenes: Option<String>,
    },
    Stopped {
        heading: String,
    },
}

/// The name of where an errand leads. A click on something in sight needs no banner.
fn destination(world: &GameWorld, progress: &Progress, errand: &Errand) -> Option<Phrase> {
    let name = match *errand {
        Errand::Step { quest, step } => match progress.task_now(world[quest].steps.get(step)?) {
            Task::Visit(actor) | Task::Defeat { monster: actor, .. } | Task::Deliver { to: actor, .. } => {
                &world[actor].name
            }
            Task::Gather { item, .. } => &world[item].name,
            Task::Reach { scene, name: None, .. } => &world[scene].name,
            Task::Reach { name, .. } => return name,
        },
        Errand::Meet(actor) => &world[actor].name,
        Errand::Go(Goal::Scene(scene)) => &world[scene].name,
        Errand::Go(Goal::Place(place)) => &world[place.scene].name,
        Errand::Go(_) | Errand::Approach(..) => return None,
    };
    Some(name.clone())
}

fn show_banner(
    mut commands: Commands,
    slot: Single<Entity, With<BannerSlot>>,
    stage: Res<Stage>,
    words: Res<Words>,
    route: Res<Route>,
    errands: Res<Errands>,
    progress: Res<Progress>,
    mut shown: Local<Banner>,
) {
    let world = stage.world();
    let heading = |key, errand: Option<&Errand>| {
        Some(words.with(key, [("name", words.of(&destination(world, &progress, errand?)?).into())]))
    };
    let mut names: Vec<_> = route.legs().skip(1).map(|leg| words.of(&world[leg.scene].name)).collect();
    if names.len() > MOST_SCENES {
        names.splice(MOST_SCENES - 2..names.len() - 1, ["..."]);
    }
    let scenes =
        (!names.is_empty()).then(|| words.with("banner-via", [("scenes", names.join(" > ").into())]));
    let banner = match (
        heading("banner-travelling", errands.current()),
        heading("banner-stopped", errands.paused()),
    ) {
        (Some(heading), _) => Banner::Travelling { heading, scenes },
        (None, Some(heading)) => Banner::Stopped { heading },
        (None, None) => Banner::None,
    };
    if std::mem::replace(&mut *shown, banner.clone()) == banner {
        return;
    }

    refill(&mut commands, *slot, |slot| {
        let (heading, scenes, colour, key, intent) = match banner {
            Banner::None => return,
            Banner::Travelling { heading, scenes } => (heading, scenes, GOLD, "button-stop", Intent::Stop),
            Banner::Stopped { heading } => (heading, None, FAINT, "button-resume", Intent::Resume),
        };
        slot.spawn(panel(8.0, Node { max_width: percent(100), ..row(14.0) })).with_children(|banner| {
            let mut lines = banner.spawn(Node { padding: UiRect::left(px(6)), ..column(2.0) });
            lines.with_child(words.text(heading, BODY, colour));
            if let Some(scenes) = scenes {
                lines.with_child(words.text(scenes, SMALL, SKY));
            }
            banner.spawn(words.button(words.get(key), SMALL, Action::Play(intent)));
        });
    });
}

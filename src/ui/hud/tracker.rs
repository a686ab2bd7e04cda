//! The quest tracker. Each quest's line names its target as a link, and a click anywhere on it
//! sends the hero there.

use bevy::{
    prelude::*,
    text::{TextLayoutInfo, Underline},
    ui::UiSystems,
};

use fluent_bundle::FluentValue;

use crate::{
    play::{Dialogue, Errand, Errands, Hero, Hint, Intent, Progress, Stage, Walker, WorldFlags},
    story::StoryRules,
    ui::{
        Action, Localization, UiSet,
        buttons::clickable,
        input::Control,
        pointed_route::LeadsTo,
        refresh::refresh,
        screens::TrackerFolded,
        scrolling::List,
        tones::{ACCENT, CLEAR, FAINT, HEADING, Ink, LINK, NOTE, Rim, TEXT},
        widgets::{BODY, SMALL, column, panel, rule},
    },
    world::{GameWorld, Phrase, Role, StepId, Task},
};

/// Marks both ends of a link within a message. No text that people type contains it.
const LINK_MARK: char = '\u{1}';

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TrackerFolded>()
        .add_systems(Update, show_tracker.in_set(UiSet::Show))
        .add_systems(PostUpdate, thicken_underlines.after(UiSystems::PostLayout));
}

#[derive(Component)]
pub(super) struct TrackerSlot;

/// Makes underlines at least one pixel thick. A font's own may be thinner, as in Chinese fonts, and would
/// then not be drawn.
fn thicken_underlines(mut layouts: Query<&mut TextLayoutInfo, Changed<TextLayoutInfo>>) {
    for mut layout in &mut layouts {
        for run in &mut layout.bypass_change_detection().run_geometry {
            (run.underline_y, run.underline_thickness) =
                (run.underline_y.ceil(), run.underline_thickness.round().max(1.0));
        }
    }
}

/// A message's argument for a name that is shown as a link.
fn link(locale: &Localization, name: &Phrase) -> (&'static str, FluentValue<'static>) {
    ("target", format!("{LINK_MARK}{}{LINK_MARK}", locale.of(name)).into())
}

/// What a step asks for, with [`LINK_MARK`] around each name.
fn describe(locale: &Localization, world: &GameWorld, progress: &Progress, step: StepId) -> String {
    let link = |name| link(locale, name);
    let counted = |key, name, have: u32, need: u32| {
        locale.with(key, [link(name), ("have", have.min(need).into()), ("need", need.into())])
    };
    match progress.task(world, step) {
        Task::Visit(actor) if matches!(world[actor].role, Role::Character) => {
            locale.with("task-talk", [link(&world[actor].name)])
        }
        Task::Visit(actor) => locale.with("task-use", [link(&world[actor].name)]),
        Task::Defeat { monster, count: 1 } => locale.with("task-defeat-one", [link(&world[monster].name)]),
        Task::Defeat { monster, count } => {
            counted("task-defeat", &world[monster].name, progress.quest(step.quest).count, count)
        }
        Task::Deliver { item, count, to } => locale.with(
            "task-deliver",
            [link(&world[to].name), ("item", locale.of(&world[item].name).into()), ("count", count.into())],
        ),
        Task::Gather { item, count } => {
            counted("task-gather", &world[item].name, progress.carried(item), count)
        }
        Task::Reach { scene, ref name, escort: Some(who), .. } => locale.with(
            "task-escort",
            [link(name.as_ref().unwrap_or(&world[scene].name)), ("who", locale.of(&world[who].name).into())],
        ),
        Task::Reach { scene, ref name, .. } => {
            locale.with("task-reach", [link(name.as_ref().unwrap_or(&world[scene].name))])
        }
    }
}

fn show_tracker(
    mut commands: Commands,
    slot: Single<Entity, With<TrackerSlot>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    progress: Res<Progress>,
    flags: Res<WorldFlags>,
    errands: Res<Errands>,
    dialogue: Res<Dialogue>,
    hero: Single<&Walker, With<Hero>>,
    folded: Res<TrackerFolded>,
    hint: Res<Hint>,
    mut highlighted: Local<Option<StepId>>,
) {
    let has_changed = locale.is_changed()
        || progress.is_changed()
        || dialogue.is_changed()
        || folded.is_changed()
        || hint.is_changed();
    if !has_changed && (!errands.is_changed() || *highlighted == errands.highlighted(&stage, &progress)) {
        return;
    }
    *highlighted = errands.highlighted(&stage, &progress);
    let mut steps = dialogue.listed_steps(&stage, &progress);
    let count = steps.len();
    let (advice, keyed) = (hint.advice(&stage, &flags), hint.step_for_key(&stage, &progress, &errands));
    if folded.0 {
        steps.sort_by_key(|&step| *highlighted != Some(step));
        steps.truncate(1);
    }
    refresh(&mut commands, *slot, |slot| {
        if steps.is_empty() {
            return;
        }
        let node = Node { overflow: Overflow::scroll_y(), ..column(3.0) };
        slot.spawn((panel(5.0, node), List)).with_children(|list| {
            for (index, step) in steps.into_iter().enumerate() {
                if index > 0 {
                    list.spawn(rule());
                }
                let task = if dialogue.is_held(step)
                    && !progress.rules(&stage, &flags).is_silent(step)
                    && progress.rules(&stage, &flags).is_met(step, hero.place(&stage))
                {
                    Some((
                        locale.with("task-listen", [("link", LINK_MARK.to_string().into())]),
                        Errand::Step(step),
                    ))
                } else {
                    let search = stage[step]
                        .search
                        .as_ref()
                        .map(|(_, name)| locale.with("task-search", [link(&locale, name)]));
                    Errand::for_link(&stage, step).map(|errand| {
                        (search.unwrap_or_else(|| describe(&locale, &stage, &progress, step)), errand)
                    })
                };
                show_entry(list, &locale, &stage, step, task, !folded.0, *highlighted == Some(step));
                let advice = advice.as_ref().filter(|it| it.0 == step).map(|it| &it.1);
                if advice.is_some() || (!folded.0 && (keyed == Some(step) || !stage[step].has_link)) {
                    let task = |step| describe(&locale, &stage, &progress, step).replace(LINK_MARK, "");
                    super::hint::show(
                        list,
                        &locale,
                        &stage,
                        step,
                        advice,
                        hint.link(&stage, &flags),
                        keyed == Some(step),
                        task,
                    );
                }
            }
            let label = if folded.0 {
                locale.hint_with("tracker-unfold", Control::FoldTracker, ("count", count.into()))
            } else {
                locale.hint("tracker-fold", Control::FoldTracker)
            };
            let node = Node { justify_content: JustifyContent::Center, flex_shrink: 0.0, ..default() };
            list.spawn((
                node,
                clickable(Action::FoldTracker, CLEAR),
                children![locale.line(label, SMALL - 2.0, FAINT)],
            ));
        });
    });
}

/// A quest's name, what its step asks for if it has a link, and the step's hint.
fn show_entry(
    list: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    step: StepId,
    task: Option<(String, Errand)>,
    shows_hint: bool,
    is_highlighted: bool,
) {
    let node = Node {
        padding: UiRect::axes(px(6), px(5)),
        border_radius: BorderRadius::all(px(4)),
        border: UiRect::left(px(3)),
        flex_shrink: 0.0,
        ..column(2.0)
    };
    let (background, bar) = if is_highlighted { (ACCENT.with_alpha(0.12), HEADING) } else { (CLEAR, CLEAR) };
    let mut entry = list.spawn((node, Rim(bar)));
    if let Some((_, errand)) = &task {
        entry.insert((
            clickable(Action::Play(Intent::Pursue(errand.clone())), background),
            LeadsTo(errand.clone()),
        ));
    }
    entry.with_children(|entry| {
        let name = locale.of(&world[step.quest].name);
        entry.spawn(if world[step.quest].side {
            locale.text(locale.with("side-quest", [("name", name.into())]), BODY - 1.0, NOTE)
        } else {
            locale.text(name.to_owned(), BODY, HEADING)
        });
        let Some((task, _)) = task else {
            let hint = world[step].hint.as_ref().map_or("", |hint| locale.of(hint));
            entry.spawn(locale.text(hint, BODY - 1.0, TEXT));
            return;
        };
        entry.spawn(locale.text("", BODY - 1.0, TEXT)).with_children(|line| {
            for (index, piece) in task.split(LINK_MARK).enumerate() {
                let is_link = index % 2 == 1;
                let colour = Ink(if is_link { LINK } else { TEXT });
                line.spawn((TextSpan::new(piece), locale.font(BODY - 1.0), colour))
                    .insert_if(Underline, || is_link);
            }
        });
        if let Some(hint) = world[step].hint.as_ref().filter(|_| shows_hint) {
            entry.spawn(locale.text(locale.of(hint), SMALL - 1.0, FAINT));
        }
    });
}

//! The quest tracker. Each quest's line names its target as a link, and a click anywhere on it
//! sends the hero there.

use bevy::{prelude::*, text::Underline};

use crate::{
    play::{
        Stage,
        story::{Errand, Errands, Intent, Progress},
    },
    ui::{
        Action, UiSet, Words,
        theme::{
            BODY, FAINT, GOLD, JADE, PAPER, SKY, SMALL, VERMILION, clickable, column, panel, refill, rule,
        },
    },
    world::{GameWorld, QuestId, Role, Task},
};

/// Marks both ends of a link within a message. No text that people type contains it.
const LINK: char = '\u{1}';

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_tracker.in_set(UiSet::Show));
}

#[derive(Component)]
pub(super) struct TrackerSlot;

/// What a step asks for, with [`LINK`] around each name.
fn describe(words: &Words, world: &GameWorld, progress: &Progress, quest: QuestId, task: &Task) -> String {
    let link = |name| ("target", format!("{LINK}{}{LINK}", words.of(name)).into());
    let counted = |key, name, have: u32, need: u32| {
        words.with(key, [link(name), ("have", have.min(need).into()), ("need", need.into())])
    };
    match *task {
        Task::Visit(actor) if matches!(world[actor].role, Role::Character) => {
            words.with("task-talk", [link(&world[actor].name)])
        }
        Task::Visit(actor) => words.with("task-use", [link(&world[actor].name)]),
        Task::Defeat { monster, count } => {
            counted("task-defeat", &world[monster].name, progress.quest(quest).count, count)
        }
        Task::Deliver { item, count, to } => words.with(
            "task-deliver",
            [link(&world[to].name), ("item", words.of(&world[item].name).into()), ("count", count.into())],
        ),
        Task::Gather { item, count } => {
            counted("task-gather", &world[item].name, progress.carried(item), count)
        }
        Task::Reach { scene, ref name, .. } => {
            words.with("task-reach", [link(name.as_ref().unwrap_or(&world[scene].name))])
        }
    }
}

fn show_tracker(
    mut commands: Commands,
    slot: Single<Entity, With<TrackerSlot>>,
    stage: Res<Stage>,
    words: Res<Words>,
    progress: Res<Progress>,
    errands: Res<Errands>,
    mut followed: Local<Option<Errand>>,
) {
    if followed.as_ref() == errands.current() && !words.is_changed() && !progress.is_changed() {
        return;
    }
    *followed = errands.current().cloned();
    let world = stage.world();
    let active = progress.active(world);
    refill(&mut commands, *slot, |slot| {
        if active.is_empty() {
            return;
        }
        slot.spawn(panel(5.0, Node { overflow: Overflow::scroll_y(), ..column(3.0) })).with_children(
            |list| {
                for (index, (quest, step)) in active.into_iter().enumerate() {
                    if index > 0 {
                        list.spawn(rule());
                    }
                    let errand = Errand::for_quest(&progress, quest);
                    let resting = if followed.as_ref() == Some(&errand) {
                        VERMILION.with_alpha(0.12)
                    } else {
                        Color::NONE
                    };
                    let node = Node {
                        padding: UiRect::axes(px(7), px(5)),
                        border_radius: BorderRadius::all(px(4)),
                        flex_shrink: 0.0,
                        ..column(2.0)
                    };
                    list.spawn((node, clickable(Action::Play(Intent::Pursue(errand)), resting)))
                        .with_children(|entry| {
                            let name = words.of(&world[quest].name);
                            entry.spawn(if world[quest].side {
                                words.text(words.with("side-quest", [("name", name.into())]), BODY - 1.0, SKY)
                            } else {
                                words.text(name.to_owned(), BODY, GOLD)
                            });
                            entry.spawn(words.text("", BODY - 1.0, PAPER)).with_children(|line| {
                                for (index, piece) in
                                    describe(&words, world, &progress, quest, &progress.task_now(step))
                                        .split(LINK)
                                        .enumerate()
                                {
                                    let is_link = index % 2 == 1;
                                    line.spawn((
                                        TextSpan::new(piece),
                                        words.font(BODY - 1.0),
                                        TextColor(if is_link { JADE } else { PAPER }),
                                    ))
                                    .insert_if(Underline, || is_link);
                                }
                            });
                            if let Some(hint) = &step.hint {
                                entry.spawn(words.text(words.of(hint), SMALL - 1.0, FAINT));
                            }
                        });
                }
            },
        );
    });
}

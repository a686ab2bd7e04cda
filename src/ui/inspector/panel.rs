//! The inspector's lists, and under them the reasons for whatever is pointed at.

use bevy::{picking::hover::Hovered as HoveredNode, prelude::*};

use super::{
    Inspector, Request, Tab,
    reasons::{Inspected, Reasons},
};
use crate::{
    nav::Goal,
    play::{Errand, Intent, Progress, Stage, WorldFlags},
    prove::Teller,
    save::{SaveSlot, Session},
    story::StoryState,
    ui::{
        Action, Localization, UiSet,
        buttons::clickable,
        hud::{Hud, HudColumns},
        refresh::refresh,
        scrolling::scrolling,
        tones::{ACCENT, EDGE, FAINT, HEADING, NOTE, Rim, TEXT, Tone, WARNING, WELL},
        widgets::{SMALL, centred, column, edged, filling, panel, row, rule},
    },
    view::{Hovered, Pick},
    world::{Flags, GameWorld, StepId},
};

const WIDTH: f32 = 300.0;
const SIZE: f32 = SMALL - 1.0;

pub(super) fn plugin(app: &mut App) {
    let node = Node {
        position_type: PositionType::Absolute,
        height: percent(100),
        padding: UiRect::all(px(8)),
        ..column(0.0)
    };
    app.world_mut().spawn((
        Name::new("Inspector"),
        InspectorSlot,
        Hud,
        node,
        Pickable::IGNORE,
        GlobalZIndex(1),
    ));
    let systems = (show_panel, show_reasons).chain().run_if(resource_exists::<Inspector>);
    app.add_systems(Update, systems.in_set(UiSet::Show));
}

#[derive(Component)]
struct InspectorSlot;

/// Holds what its reasons are about.
#[derive(Component)]
struct ReasonSlot(Option<Inspected>);

/// On a button whose reasons are shown while it is pointed at.
#[derive(Component)]
struct Inspects(Inspected);

fn show_panel(
    mut commands: Commands,
    slot: Single<Entity, With<InspectorSlot>>,
    mut hud: Single<&mut Node, With<HudColumns>>,
    inspector: Res<Inspector>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    progress: Res<Progress>,
    flags: Res<WorldFlags>,
    (session, saving): (Res<Session>, Option<Res<SaveSlot>>),
) {
    let story_changed = progress.is_changed() || flags.is_changed();
    if !(inspector.is_changed() || session.is_changed() || locale.is_changed() || story_changed) {
        return;
    }
    hud.padding.left = if inspector.is_open { px(WIDTH + 20.0) } else { hud.padding.right };
    let is_unsaved = session.saves.is_some() && saving.is_none();

    refresh(&mut commands, *slot, |slot| {
        if !inspector.is_open {
            if is_unsaved {
                let beside_journal = UiRect { top: Val::Auto, left: px(260), bottom: px(4), ..UiRect::ZERO };
                let note = locale.line("Not saved (F2)", SIZE, WARNING);
                slot.spawn((panel(5.0, Node { margin: beside_journal, ..default() }), children![note]));
            }
            return;
        }
        slot.spawn(panel(8.0, Node { width: px(WIDTH), height: percent(100), ..column(6.0) })).with_children(
            |frame| {
                frame.spawn(line()).with_children(|tabs| {
                    for (name, tab) in [("Quests", Tab::Quests), ("Flags", Tab::Flags), ("Items", Tab::Items)]
                    {
                        tabs.spawn(key(&locale, name, Request::Show(tab), tab == inspector.tab));
                    }
                    tabs.spawn(Node { flex_grow: 1.0, ..default() });
                    tabs.spawn(key(&locale, "Close (F2)", Request::OpenOrClose, false));
                });
                let list = filling(column(4.0));
                frame.spawn((scrolling(list), Name::new(format!("{:?}", inspector.tab)))).with_children(
                    |list| match inspector.tab {
                        Tab::Quests => list_quests(list, &locale, &stage, &progress),
                        Tab::Flags => list_flags(list, &locale, &stage, &flags),
                        Tab::Items => list_items(list, &locale, &stage, &progress),
                    },
                );
                frame.spawn(rule());
                if !inspector.news.is_empty() {
                    frame.spawn((
                        locale.text(inspector.news.clone(), SIZE, NOTE),
                        Node { flex_shrink: 0.0, ..default() },
                    ));
                }
                let reasons = Node { height: percent(38), flex_shrink: 0.0, ..column(3.0) };
                frame.spawn((ReasonSlot(None), scrolling(reasons)));
                if is_unsaved {
                    frame.spawn(locale.line("Changed here, so this game is not saved.", SIZE, WARNING));
                }
            },
        );
    });
}

fn line() -> Node {
    Node { flex_shrink: 0.0, flex_wrap: FlexWrap::Wrap, row_gap: px(3), ..row(3.0) }
}

/// A small button.
fn key(locale: &Localization, label: impl Into<String>, request: Request, is_lit: bool) -> impl Bundle {
    (
        Node { min_width: px(22), padding: UiRect::axes(px(5), px(2)), ..centred(edged(3.0)) },
        Rim(if is_lit { HEADING } else { EDGE.with_alpha(0.5) }),
        clickable(Action::Inspect(request), if is_lit { ACCENT } else { WELL }),
        children![locale.line(label, SIZE, TEXT)],
    )
}

/// A name that fills the rest of its line.
fn name(locale: &Localization, text: String, tone: Tone) -> impl Bundle {
    (locale.text(text, SIZE, tone), filling(default()))
}

fn list_quests(
    list: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    state: &StoryState,
) {
    for (id, quest) in world.quests() {
        let (finished, steps) = (state.quest(id).step, quest.steps.len());
        let (standing, tone) = match state.current_step(world, id) {
            _ if state.is_done(world, id) => ("done", FAINT),
            _ if state.is_over(world, id) => ("failed", WARNING),
            Some(_) if state.is_tracked(world, id) => ("under way", HEADING),
            Some(_) => ("on offer", NOTE),
            None => ("not begun", TEXT),
        };
        list.spawn(line()).with_children(|line| {
            line.spawn(name(locale, format!("{}: {standing}", quest.id), tone));
            line.spawn(key(locale, "<", Request::SetSteps(id, finished.saturating_sub(1)), false));
            line.spawn(key(locale, ">", Request::SetSteps(id, steps.min(finished + 1)), false));
        });
        list.spawn(Node { margin: UiRect::bottom(px(4)), ..line() }).with_children(|line| {
            line.spawn(locale.line("Play to", SIZE - 1.0, FAINT));
            for step in (0..steps).map(|index| StepId { quest: id, index }) {
                let button = key(
                    locale,
                    (step.index + 1).to_string(),
                    Request::JumpTo(step),
                    state.is_current(world, step),
                );
                line.spawn((button, Inspects(Inspected::Step(step))));
            }
        });
    }
}

fn list_flags(list: &mut ChildSpawnerCommands, locale: &Localization, world: &GameWorld, flags: &Flags) {
    let mut plain: Vec<_> =
        world.flags.iter().map(|(flag, _)| flag).filter(|&it| world.fact(it).is_none()).collect();
    plain.sort_by_key(|&flag| world.flag_name(flag));
    list.spawn(line()).with_children(|line| {
        for flag in plain {
            let button =
                key(locale, world.flag_name(flag).to_owned(), Request::Switch(flag), flags.contains(flag));
            line.spawn((button, Inspects(Inspected::Flag(flag))));
        }
    });
}

fn list_items(list: &mut ChildSpawnerCommands, locale: &Localization, world: &GameWorld, state: &StoryState) {
    let mut items: Vec<_> = world.story.items.iter().collect();
    items.sort_by_key(|(_, item)| (!item.is_counter, &item.id));
    for (id, item) in items {
        let count = state.carried(id);
        list.spawn(line()).with_children(|line| {
            line.spawn(name(
                locale,
                format!("{}: {count}", item.id),
                if item.is_counter { NOTE } else { TEXT },
            ));
            for change in [-10, -1, 1, 10] {
                line.spawn(key(
                    locale,
                    format!("{change:+}"),
                    Request::SetCount(id, count.saturating_add_signed(change)),
                    false,
                ));
            }
        });
    }
}

/// The reasons stay while the cursor is on anything that has none, so that it can go and scroll them.
fn show_reasons(
    mut commands: Commands,
    slot: Single<(Entity, &mut ReasonSlot)>,
    inspector: Res<Inspector>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    progress: Res<Progress>,
    flags: Res<WorldFlags>,
    in_scene: Res<Hovered>,
    nodes: Query<(&HoveredNode, AnyOf<(&Inspects, &Action)>)>,
) {
    let of_node = nodes.iter().filter(|(hovered, _)| hovered.get()).find_map(|(_, about)| match about {
        (Some(&Inspects(thing)), _) => Some(thing),
        (_, Some(&Action::Play(Intent::Pursue(Errand::Step(step))))) => Some(Inspected::Step(step)),
        (_, Some(&Action::Play(Intent::Pursue(Errand::Go(Goal::Portal(portal)))))) => {
            Some(Inspected::Portal(portal))
        }
        _ => None,
    });
    let pointed = of_node
        .or(in_scene.0.map(|pick| match pick {
            Pick::Actor(who) => Inspected::Actor(who),
            Pick::Ground(cell) => Inspected::Cell(stage.scene(), cell),
        }))
        .filter(|_| !stage.is_changed());
    let (entity, mut slot) = slot.into_inner();
    // After a reload, what it held is of another world.
    let held = slot.0.filter(|_| !stage.is_changed());
    let is_stale = slot.is_added() || stage.is_changed() || progress.is_changed() || flags.is_changed();
    if !is_stale && (pointed.is_none() || pointed == held) {
        return;
    }
    let teller = Teller { planner: stage.planner(), report: &inspector.report };
    let mut reasons = Reasons { teller, state: &progress, flags: &flags, lines: Vec::new() };
    slot.0 = pointed.into_iter().chain(held).find(|&thing| {
        reasons.explain(thing);
        !reasons.lines.is_empty()
    });
    if slot.0.is_none() {
        reasons.lines.push((
            "Point at anyone, a door, a portal or a step to see which conditions fail.".into(),
            FAINT,
        ));
    }
    refresh(&mut commands, entity, |slot| {
        for (line, tone) in reasons.lines {
            let line = line.replace(&format!("({}", inspector.folder), "(");
            slot.spawn((locale.text(line, SIZE, tone), Node { flex_shrink: 0.0, ..default() }));
        }
    });
}

//! The dialogue box, and the smaller box for asides, which are lines spoken while the hero walks on.

use bevy::{picking::hover::Hovered, prelude::*, ui_widgets};

use super::choices;
use crate::{
    play::{Asides, Dialogue, Intent, Progress, Stage, WorldFlags},
    ui::{
        Action, Localization, UiSet,
        input::Control,
        refresh::refresh,
        scrolling::scrolling,
        speech_pages::Pages,
        tones::{FAINT, HEADING, NOTE, TEXT},
        widgets::{BODY, LARGE, SMALL, column, filling, panel, portrait_node, row},
    },
    view::ImageCache,
    world::{GameWorld, ImageId, Line, Sight},
};

pub(super) fn plugin(app: &mut App) {
    let changed = resource_changed::<Dialogue>
        .or_eager(resource_changed::<Asides>)
        .or_eager(resource_changed::<Pages>)
        .or_eager(resource_changed::<Progress>)
        .or_eager(resource_changed::<Localization>);
    app.init_resource::<Pages>().add_systems(Update, show_dialogue.run_if(changed).in_set(UiSet::Show));
}

#[derive(Component)]
pub(super) struct DialogueSlot;

fn portrait(world: &GameWorld, dialogue: &Dialogue, line: &Line) -> Option<ImageId> {
    let expression = dialogue.sights().find_map(|sight| match sight {
        Sight::Expression(who, image) if who == line.speaker => Some(image),
        _ => None,
    });
    expression.flatten().or(world.art.figures[world.figure_of(line.speaker)?].portrait)
}

fn show_dialogue(
    mut commands: Commands,
    slot: Single<Entity, With<DialogueSlot>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    dialogue: Res<Dialogue>,
    asides: Res<Asides>,
    progress: Res<Progress>,
    flags: Res<WorldFlags>,
    mut pages: ResMut<Pages>,
    mut images: ImageCache,
) {
    pages
        .bypass_change_detection()
        .open(dialogue.beats_read(), dialogue.line().map_or("", |line| locale.of(&line.words)));
    refresh(&mut commands, *slot, |slot| {
        if !dialogue.is_open() {
            return asides.line().into_iter().for_each(|line| {
                show_aside(
                    slot,
                    &locale,
                    &stage,
                    line,
                    portrait(&stage, &dialogue, line).map(|it| images.image(it)),
                );
            });
        }
        let (line, choices) = (dialogue.line(), if pages.is_last() { dialogue.choices() } else { &[] });
        if line.is_none() && choices.is_empty() {
            return;
        }
        let node = Node { width: percent(100), min_height: px(0), ..column(8.0) };
        slot.spawn((panel(14.0, node), Action::Play(Intent::ReadOn), Hovered::default(), ui_widgets::Button))
            .with_children(|frame| {
                if let Some(line) = line {
                    let portrait = portrait(&stage, &dialogue, line).map(|it| images.image(it));
                    show_line(frame, &locale, &stage, line, pages.page(), choices.is_empty(), portrait);
                } else if let Some(question) = choices::question(&locale, &stage, choices) {
                    frame.spawn(locale.text(question, BODY + 1.0, NOTE));
                } else if let Some(question) = dialogue.journey_question() {
                    for (line, colour) in locale.journey_question(&stage, &progress, question) {
                        frame.spawn((
                            locale.text(line, BODY + 1.0, colour),
                            Node { flex_shrink: 0.0, ..default() },
                        ));
                    }
                }
                if !choices.is_empty() {
                    // The list is named after its first choice, so that a shop keeps its scroll position after a
                    // purchase.
                    frame
                        .spawn((scrolling(column(3.0)), Name::new(format!("{:?}", choices[0]))))
                        .with_children(|list| {
                            choices::show(
                                list,
                                &locale,
                                &stage,
                                &progress,
                                &flags,
                                choices,
                                dialogue.journey_question(),
                                &mut images,
                            );
                        });
                    let purse = choices::money(&stage, choices).map(|item| {
                        locale.with(
                            "purse",
                            [
                                ("name", locale.of(&stage[item].name).into()),
                                ("count", progress.carried(item).into()),
                            ],
                        )
                    });
                    frame.spawn((
                        Node {
                            justify_content: JustifyContent::SpaceBetween,
                            flex_wrap: FlexWrap::Wrap,
                            flex_shrink: 0.0,
                            ..row(8.0)
                        },
                        children![
                            locale.line(purse.unwrap_or_default(), SMALL - 1.0, HEADING),
                            locale.line(locale.hint("choose", Control::GoOn), SMALL - 1.0, FAINT),
                        ],
                    ));
                }
            });
    });
}

/// Shows one page of a line. `is_alone` is false if replies follow, and the line is then given less room.
fn show_line(
    frame: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    line: &Line,
    page: &str,
    is_alone: bool,
    portrait: Option<Handle<Image>>,
) {
    let (name, side) = (locale.speaker(world, line.speaker), if is_alone { 104.0 } else { 64.0 });
    let node = Node {
        min_height: px(if is_alone && name.is_some() { side } else { 0.0 }),
        column_gap: px(14),
        flex_shrink: 0.0,
        ..default()
    };
    frame.spawn(node).with_children(|speech| {
        if let Some(portrait) = portrait {
            speech.spawn(portrait_node(portrait, side));
        }
        speech.spawn(filling(column(5.0))).with_children(|lines| {
            let colour = if name.is_some() { TEXT } else { NOTE };
            if let Some(name) = name {
                lines.spawn(locale.text(name, LARGE, HEADING));
            }
            lines.spawn((
                locale.text(page.to_owned(), BODY + 1.0, colour),
                Node { flex_grow: 1.0, ..default() },
            ));
            if is_alone {
                let node = Node { align_self: AlignSelf::End, ..default() };
                lines.spawn((locale.line(locale.hint("read-on", Control::GoOn), SMALL - 1.0, FAINT), node));
            }
        });
    });
}

/// Shows an aside. Its box lets clicks through, since the player is still in control of the hero.
fn show_aside(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    line: &Line,
    portrait: Option<Handle<Image>>,
) {
    let (name, node) =
        (locale.speaker(world, line.speaker), Node { width: percent(100), max_width: px(560), ..row(10.0) });
    slot.spawn((panel(8.0, node), Pickable::IGNORE)).with_children(|aside| {
        if let Some(portrait) = portrait {
            aside.spawn((portrait_node(portrait, 48.0), Pickable::IGNORE));
        }
        let mut lines = aside.spawn((filling(column(1.0)), Pickable::IGNORE));
        let colour = if name.is_some() { TEXT } else { NOTE };
        if let Some(name) = name {
            lines.with_child((locale.text(name, SMALL, HEADING), Pickable::IGNORE));
        }
        lines.with_child((locale.text(locale.of(&line.words), BODY - 1.0, colour), Pickable::IGNORE));
    });
}

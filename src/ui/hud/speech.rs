//! The dialogue box.

use bevy::prelude::*;

use crate::{
    play::{
        Stage,
        story::{Dialogue, Intent},
    },
    ui::{
        Action, UiSet, Words,
        theme::{BODY, FAINT, GOLD, LARGE, PAPER, SKY, SMALL, column, panel, portrait_node, refill},
    },
    view::Gallery,
    world::{Look, Speaker},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show_line
            .run_if(resource_changed::<Dialogue>.or_eager(resource_changed::<Words>))
            .in_set(UiSet::Show),
    );
}

#[derive(Component)]
pub(super) struct SpeechSlot;

fn show_line(
    mut commands: Commands,
    slot: Single<Entity, With<SpeechSlot>>,
    stage: Res<Stage>,
    words: Res<Words>,
    dialogue: Res<Dialogue>,
    mut gallery: Gallery,
) {
    let world = stage.world();
    refill(&mut commands, *slot, |slot| {
        let Some(line) = dialogue.line() else { return };
        let (name, figure) = match line.speaker {
            Speaker::Hero => (Some(words.get("hero")), world.hero),
            Speaker::Narrator => (None, None),
            Speaker::Actor(actor) => (
                Some(words.of(&world[actor].name).to_owned()),
                if let Look::Figure(figure) = world[actor].look { Some(figure) } else { None },
            ),
        };
        let node = Node {
            width: percent(100),
            max_width: px(720),
            min_height: px(130),
            column_gap: px(16),
            ..default()
        };
        slot.spawn((panel(14.0, node), Action::Play(Intent::ReadOn))).with_children(|frame| {
            if let Some(portrait) = figure.and_then(|figure| world.art.figures[figure].portrait) {
                frame.spawn(portrait_node(gallery.image(portrait), 104.0));
            }
            frame.spawn(Node { flex_grow: 1.0, flex_basis: px(0), ..column(5.0) }).with_children(|lines| {
                let colour = if name.is_some() { PAPER } else { SKY };
                if let Some(name) = name {
                    lines.spawn(words.text(name, LARGE, GOLD));
                }
                lines.spawn((
                    words.text(words.of(&line.words), BODY + 1.0, colour),
                    Node { flex_grow: 1.0, ..default() },
                ));
                lines.spawn((
                    words.text(words.get("read-on"), SMALL - 1.0, FAINT),
                    Node { align_self: AlignSelf::End, ..default() },
                ));
            });
        });
    });
}

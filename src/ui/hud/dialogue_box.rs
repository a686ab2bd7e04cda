//! The dialogue box.

use bevy::prelude::*;

use crate::{
    play::{
        LoadedWorld,
        story::{Dialogue, Intent},
    },
    ui::{
        Action, Localization, UiSet,
        theme::{
            BODY, FAINT, GOLD, LARGE, PAPER, SKY, SMALL, column, panel, portrait_node, replace_children,
        },
    },
    view::ImageCache,
    world::Speaker,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show_line
            .run_if(resource_changed::<Dialogue>.or_eager(resource_changed::<Localization>))
            .in_set(UiSet::Show),
    );
}

#[derive(Component)]
pub(super) struct DialogueSlot;

fn show_line(
    mut commands: Commands,
    slot: Single<Entity, With<DialogueSlot>>,
    world: Res<LoadedWorld>,
    locale: Res<Localization>,
    dialogue: Res<Dialogue>,
    mut image_cache: ImageCache,
) {
    replace_children(&mut commands, *slot, |slot| {
        let Some(line) = dialogue.line() else { return };
        let name = locale.speaker(&world, line.speaker);
        let figure = match line.speaker {
            Speaker::Hero => world.hero,
            Speaker::Narrator => None,
            Speaker::Actor(actor) => world[actor].look.figure(),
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
                frame.spawn(portrait_node(image_cache.image(portrait), 104.0));
            }
            frame.spawn(Node { flex_grow: 1.0, flex_basis: px(0), ..column(5.0) }).with_children(|lines| {
                let colour = if name.is_some() { PAPER } else { SKY };
                if let Some(name) = name {
                    lines.spawn(locale.text(name, LARGE, GOLD));
                }
                lines.spawn((
                    locale.text(locale.of(&line.words), BODY + 1.0, colour),
                    Node { flex_grow: 1.0, ..default() },
                ));
                lines.spawn((
                    locale.text(locale.get("read-on"), SMALL - 1.0, FAINT),
                    Node { align_self: AlignSelf::End, ..default() },
                ));
            });
        });
    });
}

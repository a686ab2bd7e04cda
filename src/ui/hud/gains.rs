//! The choice of a gain that each new level offers. It waits in a corner until the player has time for it.

use bevy::prelude::*;

use crate::{
    play::{Intent, Progress, Stage, WorldFlags},
    ui::{
        Action, Localization, UiSet,
        buttons::clickable,
        language_or_scene_changed,
        refresh::refresh,
        tones::{EDGE, HEADING, LINK, Rim, TEXT, WELL},
        widgets::{SMALL, column, edged, filling, panel},
    },
    view::ImageCache,
};

pub(super) fn plugin(app: &mut App) {
    let changed = language_or_scene_changed
        .or_eager(resource_changed::<Progress>)
        .or_eager(resource_changed::<WorldFlags>);
    app.add_systems(Update, show_gains.run_if(changed).in_set(UiSet::Show));
}

#[derive(Component)]
pub(super) struct GainSlot;

fn show_gains(
    mut commands: Commands,
    slot: Single<Entity, With<GainSlot>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    progress: Res<Progress>,
    flags: Res<WorldFlags>,
    mut images: ImageCache,
) {
    let gains: Vec<_> = progress.gains_on_offer(&stage).collect();
    refresh(&mut commands, *slot, |slot| {
        if gains.is_empty() {
            return;
        }
        slot.spawn(panel(6.0, Node { width: percent(100), ..column(3.0) })).with_children(|list| {
            list.spawn(locale.text(locale.get("level-choice"), SMALL, HEADING));
            for item in gains {
                let node = Node {
                    padding: UiRect::axes(px(5), px(2)),
                    column_gap: px(6),
                    align_items: AlignItems::Center,
                    ..edged(4.0)
                };
                let mut button =
                    list.spawn((node, Rim(EDGE), clickable(Action::Play(Intent::Use(item)), WELL)));
                if let Some(icon) = stage[item].icon(&flags) {
                    button.with_child((
                        ImageNode::new(images.image(stage.art.icons[icon])),
                        Node { width: px(26), height: px(26), ..default() },
                    ));
                }
                button.with_child((
                    filling(column(0.0)),
                    children![
                        locale.text(locale.of(&stage[item].name), SMALL, TEXT),
                        locale.text(locale.powers(&stage, &progress, item), SMALL - 2.0, LINK),
                    ],
                ));
            }
        });
    });
}

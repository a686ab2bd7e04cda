//! Labels over the portals in view, which say where each leads. A click on one takes the portal.

use bevy::prelude::*;

use super::pins::{Pin, PinBoard, SceneLabel, pinned};
use crate::{
    nav::Goal,
    play::{Errand, Intent, Stage, WorldFlags},
    ui::{
        Action, Localization, UiSet,
        buttons::{TakesFocus, clickable},
        tones::{FAINT, NOTE, PANEL, Rim},
        widgets::{SMALL, edged},
    },
    view::{VisibleChunk, VisualOf},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, label_portals.in_set(UiSet::Show));
}

#[derive(Component)]
struct PortalLabel;

fn label_portals(
    mut commands: Commands,
    stage: Res<Stage>,
    locale: Res<Localization>,
    flags: Res<WorldFlags>,
    board: Single<Entity, With<PinBoard>>,
    chunks: Query<(Entity, Ref<VisibleChunk>)>,
    old: Query<Entity, With<PortalLabel>>,
) {
    let all_anew = locale.is_changed() || flags.is_changed();
    for entity in old.iter().filter(|_| all_anew) {
        commands.entity(entity).despawn();
    }
    for (entity, chunk) in chunks.iter().filter(|(_, chunk)| all_anew || chunk.is_added()) {
        let portals = chunk.0.cells().filter_map(|cell| {
            stage[stage.scene()].portal_at(cell).filter(|&id| stage[id].middle() == Some(cell))
        });
        for (id, portal) in portals.map(|id| (id, &stage[id])) {
            let middle = portal.cells.iter().map(|&cell| stage[portal.scene].centre(cell)).sum::<Vec3>()
                / portal.cells.len() as f32;
            let name = locale.of(portal.name.as_ref().unwrap_or(&stage[portal.to.scene].name));
            let (label, colour) = (name.to_owned(), if portal.is_open(&flags) { NOTE } else { FAINT });
            let label =
                portal.toll.map_or(label.clone(), |toll| format!("{label}\n{}", locale.toll(&stage, toll)));
            let pin = pinned(*board, Pin { at: middle + Vec3::Z * 1.9, follows: None });
            let pin = commands.spawn((PortalLabel, SceneLabel { rank: 1 }, VisualOf(entity), pin)).id();
            let mut button = commands.spawn((
                (
                    Node { padding: UiRect::axes(px(8), px(2)), ..edged(9.0) },
                    Rim(colour.with_alpha(0.6)),
                    ChildOf(pin),
                ),
                clickable(Action::Play(Intent::Pursue(Errand::Go(Goal::Portal(id)))), PANEL.with_alpha(0.92)),
                children![locale.laid_out(
                    label,
                    SMALL,
                    colour,
                    TextLayout::new(Justify::Center, LineBreak::NoWrap)
                )],
            ));
            // It may be out of view. A player with no pointer walks into the portal.
            button.remove::<TakesFocus>();
        }
    }
}

//! For designers and developers: the errors of a failed hot reload, and the debug overlay's figures.

use bevy::prelude::*;

use crate::{
    play::{Stage, WorldFlags},
    ui::{
        Localization, UiSet,
        refresh::refresh,
        tones::{TEXT, WARNING},
        widgets::{BODY, SMALL, column, panel},
    },
    view::{DebugView, DrawnLayers, Hovered, Pick},
    world::NORMAL_COST,
};

const MOST_PROBLEMS: usize = 5;
const MOST_WARPS: usize = 6;
/// Frame times are averaged over this long.
const SAMPLE_SECONDS: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WorldProblems>().add_systems(
        Update,
        (show_problems.run_if(resource_changed::<WorldProblems>), show_frame).in_set(UiSet::Show),
    );
}

/// Why the world on disk does not load, a line for each error. Empty if it loads.
#[derive(Resource, Default)]
pub(crate) struct WorldProblems(pub Vec<String>);

#[derive(Component)]
pub(super) struct ProblemSlot;

#[derive(Component)]
pub(super) struct FrameSlot;

fn show_problems(
    mut commands: Commands,
    slot: Single<Entity, With<ProblemSlot>>,
    locale: Res<Localization>,
    problems: Res<WorldProblems>,
) {
    refresh(&mut commands, *slot, |slot| {
        if !problems.0.is_empty() {
            slot.spawn(panel(12.0, Node { width: percent(100), ..column(6.0) })).with_children(|list| {
                list.spawn(locale.text(
                    locale.with("reload-failed", [("count", problems.0.len().into())]),
                    BODY,
                    WARNING,
                ));
                for problem in problems.0.iter().take(MOST_PROBLEMS) {
                    list.spawn((locale.text(problem, SMALL, TEXT),));
                }
            });
        }
    });
}

fn show_frame(
    mut commands: Commands,
    slot: Single<(Entity, Has<Children>), With<FrameSlot>>,
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    flags: Res<WorldFlags>,
    debug: Res<DebugView>,
    drawn: Res<DrawnLayers>,
    hovered: Res<Hovered>,
    mut frames: Local<Vec<f32>>,
) {
    let (slot, is_shown) = *slot;
    // The panel also shows while the draw order's fix-up is off, to explain why the picture looks wrong.
    if !debug.0 && drawn.fixes_up() {
        if is_shown {
            refresh(&mut commands, slot, |_| {});
        }
        return;
    }
    frames.push(time.delta_secs());
    let seconds: f32 = frames.iter().sum();
    if seconds < SAMPLE_SECONDS && is_shown {
        return;
    }
    let scene = &stage[stage.scene()];
    let cursor = match hovered.0 {
        Some(Pick::Ground(cell)) => locale.with(
            "debug-cell",
            [
                ("place", stage.place_name(stage.place_at(stage.scene(), cell)).into()),
                ("level", scene.level(cell).into()),
                ("cost", (f64::from(scene.cost(cell)) / f64::from(NORMAL_COST)).into()),
                ("door", scene.door_at(cell).map_or("-", |door| &door.id).into()),
            ],
        ),
        _ => scene.id.clone(),
    };
    let open_warps = stage.warps().filter(|(_, warp)| scene.allows_warps && warp.is_open(&flags));
    let warps: Vec<_> = open_warps.map(|(_, warp)| warp.id.as_str()).take(MOST_WARPS).collect();
    let text = locale.with(
        "debug",
        [
            ("mean", format!("{:.1}", 1000.0 * seconds / frames.len() as f32).into()),
            ("worst", format!("{:.1}", 1000.0 * frames.drain(..).fold(0.0, f32::max)).into()),
            ("pieces", drawn.layers.len().into()),
            ("strips", drawn.layers.iter().filter(|layer| !layer.is_whole()).count().into()),
            ("fixup", locale.get(if drawn.fixes_up() { "on" } else { "off" }).into()),
            ("warps", if warps.is_empty() { "-".into() } else { warps.join(", ").into() }),
            ("cursor", cursor.into()),
        ],
    );
    refresh(&mut commands, slot, |slot| {
        _ = slot.spawn((panel(8.0, default()), children![locale.text(text, SMALL, TEXT)]));
    });
}

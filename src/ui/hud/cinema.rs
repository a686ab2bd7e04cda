//! What a staged scene shows in place of the interface: a picture, dark bands, and a button that skips it.

use bevy::prelude::*;

use crate::{
    play::{Dialogue, Intent, Stage},
    ui::{
        Action, Localization, UiSet,
        backdrop::backdrop,
        input::Control,
        refresh::refresh,
        widgets::{SMALL, covering},
    },
    view::ImageCache,
    world::Sight,
};

/// Each band's share of the window's height, as a percentage.
const BAND: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((
        Name::new("Staged scene"),
        CinemaSlot,
        covering(default()),
        Pickable::IGNORE,
        GlobalZIndex(-2),
    ));
    let changed = resource_changed::<Dialogue>.or_eager(resource_changed::<Localization>);
    app.add_systems(Update, show.run_if(changed).in_set(UiSet::Show));
}

#[derive(Component)]
struct CinemaSlot;

fn show(
    mut commands: Commands,
    slot: Single<Entity, With<CinemaSlot>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    dialogue: Res<Dialogue>,
    mut images: ImageCache,
) {
    let picture = dialogue
        .sights()
        .find_map(|sight| if let Sight::Picture(image) = sight { Some(image) } else { None })
        .flatten();
    let absolute = || Node { position_type: PositionType::Absolute, ..default() };
    refresh(&mut commands, *slot, |slot| {
        if let Some(picture) = picture {
            slot.spawn((backdrop(images.image(picture), stage.art.images[picture].size), Pickable::IGNORE));
        } else if dialogue.hides_interface() {
            for top in [0.0, 100.0 - BAND] {
                let band =
                    Node { top: percent(top), width: percent(100), height: percent(BAND), ..absolute() };
                slot.spawn((band, BackgroundColor(Color::BLACK), Pickable::IGNORE));
            }
        }
        if dialogue.can_be_skipped() {
            let skip =
                locale.button(locale.hint("button-skip", Control::Back), SMALL, Action::Play(Intent::Skip));
            slot.spawn((Node { top: px(12), right: px(12), ..absolute() }, children![skip]));
        }
    });
}

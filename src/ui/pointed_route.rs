//! The route of the link or place that has the focus or is being pointed at. The banner, the minimap and the world map show it.

use bevy::{input_focus::InputFocus, picking::hover::Hovered, prelude::*};

use super::UiSet;
use crate::{
    play::{Errand, Errands, Preview, Previews, Progress, ResetGame, Stage},
    world::Place,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PointedRoute>()
        .add_systems(Update, find_pointed_route.after(UiSet::Settings).before(UiSet::Show))
        .add_systems(ResetGame, |mut pointed: ResMut<PointedRoute>| pointed.0 = None);
}

/// On a node that begins this errand when it is clicked.
#[derive(Component)]
#[require(Hovered)]
pub(super) struct LeadsTo(pub Errand);

#[derive(Resource, Default, PartialEq)]
pub(super) struct PointedRoute(pub Option<(Errand, Preview)>);

impl PointedRoute {
    pub fn preview(&self) -> Option<&Preview> {
        self.0.as_ref().map(|(_, preview)| preview)
    }
}

fn find_pointed_route(
    links: Query<(Entity, &LeadsTo, &Hovered)>,
    focus: Res<InputFocus>,
    stage: Res<Stage>,
    progress: Res<Progress>,
    errands: Res<Errands>,
    previews: Previews,
    mut pointed: ResMut<PointedRoute>,
    mut planned_for: Local<Option<(Errand, Place)>>,
) {
    // After a reload, the nodes hold the old world's ids until they are rebuilt. The journey under way is shown already.
    let link = focus
        .get()
        .and_then(|entity| links.get(entity).ok())
        .or_else(|| links.iter().find(|(.., hovered)| hovered.get()));
    let link = link.filter(|_| !stage.is_changed()).map(|(_, link, _)| &link.0);
    let errand =
        link.filter(|&errand| errands.current() != Some(errand) && !errand.is_stale(&stage, &progress));
    let wanted = errand.and_then(|errand| Some((errand.clone(), previews.start()?)));
    if wanted != *planned_for || progress.is_changed() {
        planned_for.clone_from(&wanted);
        pointed.set_if_neq(PointedRoute(wanted.and_then(|(errand, from)| {
            let preview = previews.of(&errand, from)?;
            Some((errand, preview))
        })));
    }
}

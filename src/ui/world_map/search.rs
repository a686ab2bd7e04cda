//! The world map's list of characters, scenes, warps, monsters and objects, and the search field that narrows it.

use bevy::{
    ecs::system::SystemParam,
    input::keyboard::{Key, KeyboardInput},
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    text::{EditableText, TextCursorStyle, TextEdit},
};

use crate::{
    nav::Goal,
    play::{Errand, Intent, Progress, Seen, SpawnedActors, Stage, Walker, WorldFlags},
    ui::{
        Action, Localization, Menu, Settings, UiSet,
        buttons::{TakesFocus, clickable},
        input::{Control, Device, has_modifier, key_of},
        pointed_route::LeadsTo,
        refresh::refresh,
        scrolling::scrolling,
        tones::{ACCENT, CLEAR, EDGE, FAINT, Fill, HEADING, Ink, LINK, NOTE, Rim, TEXT, WARNING, WELL},
        widgets::{BODY, SMALL, column, edged, row},
    },
    world::{ActorId, GameWorld, Phrase, Role, SceneId},
};

const MOST_LISTED: usize = 200;
const LONGEST_QUERY: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SearchText>()
        .add_systems(PreUpdate, take_keys.in_set(UiSet::Input))
        .add_systems(
            Update,
            (follow_field, show_list).chain().after(super::show_world_map).in_set(UiSet::Show),
        )
        .add_systems(
            OnExit(Menu::WorldMap),
            |mut text: ResMut<SearchText>, mut focus: ResMut<InputFocus>| {
                text.0.clear();
                focus.clear();
            },
        );
}

/// The text in the search field.
#[derive(Resource, Default, PartialEq)]
struct SearchText(String);

#[derive(Component)]
struct SearchField;

#[derive(Component)]
struct Placeholder;

#[derive(Component)]
struct ResultList;

/// The field, and under it the node that holds the results.
pub(super) fn show(panel: &mut ChildSpawnerCommands, locale: &Localization, world: &GameWorld) {
    let padding = UiRect::axes(px(8), px(6));
    let field = (
        (SearchField, TakesFocus),
        EditableText { max_characters: Some(LONGEST_QUERY), ..EditableText::new("") },
        (locale.font(BODY - 1.0), Ink(TEXT), TextLayout::no_wrap()),
        TextCursorStyle {
            color: HEADING.colour(world),
            selection_color: ACCENT.colour(world),
            unfocused_selection_color: WELL.colour(world),
            ..default()
        },
        Node { padding, width: percent(100), overflow: Overflow::clip(), ..edged(4.0) },
        (Fill(WELL), Rim(EDGE)),
    );
    let placeholder = (
        (Placeholder, Pickable::IGNORE),
        locale.line(locale.get("search"), BODY - 1.0, FAINT),
        Node { position_type: PositionType::Absolute, left: px(9), ..default() },
    );
    panel.spawn((Node { flex_shrink: 0.0, ..row(0.0) }, children![field, placeholder]));
    panel.spawn((ResultList, scrolling(Node { flex_grow: 1.0, ..column(0.0) })));
}

/// Searches by name among the actors and scenes that the player knows of.
#[derive(SystemParam)]
struct Search<'w, 's> {
    stage: Res<'w, Stage>,
    locale: Res<'w, Localization>,
    flags: Res<'w, WorldFlags>,
    seen: Res<'w, Seen>,
    progress: Res<'w, Progress>,
    spawned: Res<'w, SpawnedActors>,
    walkers: Query<'w, 's, &'static Walker>,
}

impl Search<'_, '_> {
    /// The scene that `actor` is in now, if any. Of several, it prefers one that the player knows.
    fn scene_of(&self, actor: ActorId) -> Option<SceneId> {
        let present = self
            .stage
            .placements(actor)
            .filter(|&who| self.spawned.is_present(&self.stage, &self.flags, who));
        let scenes = present.map(|who| {
            self.spawned
                .entity(who)
                .and_then(|entity| self.walkers.get(entity).ok())
                .map_or(who.scene, Walker::scene)
        });
        scenes.min_by_key(|&scene| !self.seen.knows_scene(&self.stage, scene))
    }

    /// The characters, scenes, warps, monsters and objects that match, each with its name and the errand that leads
    /// to it.
    fn matches(&self, query: &str) -> Vec<(&str, Errand)> {
        let (world, locale, query) = (&self.stage, &self.locale, query.trim().to_lowercase());
        let is_match = |name: &Phrase, id: &str| {
            [locale.of(name), name.english(), id].iter().any(|text| text.to_lowercase().contains(&query))
        };
        let listed = self.seen.listed_actors(world, &self.progress);
        let actors = world.story.actors.iter().filter(|&(id, actor)| {
            !actor.is_extra
                && listed.contains(&id)
                && is_match(&actor.name, world.actor_name(id))
                && self.scene_of(id).is_some()
        });
        let (characters, others): (Vec<_>, Vec<_>) =
            actors.partition(|(_, actor)| matches!(actor.role, Role::Character));
        let [characters, others] = [characters, others]
            .map(|actors| actors.into_iter().map(|(id, actor)| (locale.of(&actor.name), Errand::Meet(id))));
        let scenes = world
            .scenes()
            .filter(|&(id, scene)| self.seen.knows_scene(world, id) && is_match(&scene.name, &scene.id));
        let scenes = scenes.map(|(id, scene)| (locale.of(&scene.name), Errand::Go(Goal::Scene(id))));
        let warps = world.warps().filter(|(_, warp)| {
            world[world.scene()].allows_warps && warp.is_open(&self.flags) && is_match(&warp.name, &warp.id)
        });
        let warps = warps.map(|(id, warp)| (locale.of(&warp.name), Errand::Go(Goal::Warp(id))));
        characters.chain(scenes).chain(warps).chain(others).take(MOST_LISTED).collect()
    }
}

/// Focuses the field on Tab, or on any letter but the one that closes the map while the field has no focus.
/// Once the field has the focus, Bevy edits it, and Enter travels to the first result.
fn take_keys(
    mut keys: MessageReader<KeyboardInput>,
    held: Res<ButtonInput<Key>>,
    search: Search,
    settings: Res<Settings>,
    field: Option<Single<(Entity, &mut EditableText), With<SearchField>>>,
    mut focus: ResMut<InputFocus>,
    mut actions: MessageWriter<Action>,
) {
    let Some((entity, mut field)) = field.map(Single::into_inner) else { return keys.clear() };
    let closing_key = settings.bindings.shown(Control::Map, Device::Keyboard);
    let had_focus = focus.get() == Some(entity);
    for key in keys.read().filter(|key| key.state.is_pressed() && !has_modifier(&held)) {
        match &key.logical_key {
            Key::Enter if had_focus && !field.is_composing() => {
                let first = search.matches(&field.value().to_string()).into_iter().next();
                actions.write_batch(first.map(|(_, errand)| Action::Play(Intent::Pursue(errand))));
            }
            _ if had_focus || (focus.get() != Some(entity) && Some(key_of(key)) == closing_key) => {}
            Key::Tab => focus.set(entity, FocusCause::Navigated),
            Key::Character(text) => {
                focus.set(entity, FocusCause::Navigated);
                field.queue_edit(TextEdit::Insert(text.clone()));
            }
            _ => {}
        }
    }
}

fn follow_field(
    focus: Res<InputFocus>,
    field: Single<(Entity, &EditableText, &mut Rim), With<SearchField>>,
    mut placeholder: Single<&mut Visibility, With<Placeholder>>,
    mut text: ResMut<SearchText>,
) {
    let (entity, field, mut border) = field.into_inner();

    let has_focus = focus.get() == Some(entity);
    text.set_if_neq(SearchText(field.value().to_string()));
    border.set_if_neq(Rim(if has_focus { HEADING } else { EDGE }));
    placeholder.set_if_neq(if has_focus || !text.0.is_empty() {
        Visibility::Hidden
    } else {
        Visibility::Inherited
    });
}

fn show_list(
    mut commands: Commands,
    list: Single<(Entity, Ref<ResultList>)>,
    search: Search,
    text: Res<SearchText>,
) {
    if !list.1.is_added() && !text.is_changed() && !search.stage.is_changed() && !search.locale.is_changed() {
        return;
    }
    let Search { stage: world, locale, seen, .. } = &search;
    refresh(&mut commands, list.0, |list| {
        let found = search.matches(&text.0);
        if found.is_empty() {
            list.spawn(locale.floating(locale.get("search-empty"), SMALL, FAINT));
        }
        for (name, errand) in found {
            let (colour, place) = match errand {
                Errand::Meet(actor) => {
                    let scene = search.scene_of(actor).filter(|&scene| seen.knows_scene(world, scene));
                    let colour = match world[actor].role {
                        Role::Character => LINK,
                        Role::Monster(_) => WARNING,
                        Role::Object { .. } => TEXT,
                    };
                    (colour, scene.map_or("", |scene| locale.of(&world[scene].name)))
                }
                _ => (NOTE, ""),
            };
            let node = Node {
                padding: UiRect::axes(px(6), px(4)),
                justify_content: JustifyContent::SpaceBetween,
                flex_shrink: 0.0,
                ..row(8.0)
            };
            list.spawn((
                node,
                LeadsTo(errand.clone()),
                clickable(Action::Play(Intent::Pursue(errand)), CLEAR),
                children![
                    locale.text(name, SMALL + 0.5, colour),
                    locale.laid_out(
                        place,
                        SMALL - 2.5,
                        FAINT,
                        TextLayout::new(Justify::Right, LineBreak::WordOrCharacter)
                    )
                ],
            ));
        }
    });
}

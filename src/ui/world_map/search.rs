//! The world map's list of characters and scenes, and the search field that narrows it.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    text::{EditableText, TextCursorStyle, TextEdit},
};

use crate::{
    nav::Goal,
    play::{
        LoadedWorld, Traveller, Walker,
        story::{Errand, Intent},
    },
    ui::{
        Action, Localization, Menu, UiSet, keys,
        theme::{
            BODY, BRASS, FAINT, GOLD, JADE, PAPER, SKY, SMALL, VERMILION, WELL, clickable, column, edged,
            replace_children, row,
        },
    },
    world::{GameWorld, Phrase, Role},
};

const MOST_LISTED: usize = 200;
const LONGEST_QUERY: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SearchText>()
        .add_systems(PreUpdate, take_keys.before(keys::press_keys).in_set(UiSet::Input))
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

/// What the field holds. It outlasts the field, which is made anew when the window is resized.
#[derive(Resource, Default, PartialEq)]
pub(super) struct SearchText(String);

#[derive(Component)]
struct SearchField;

#[derive(Component)]
struct Placeholder;

#[derive(Component)]
struct ResultList;

/// The field, and under it the node that holds the results.
pub(super) fn show(panel: &mut ChildSpawnerCommands, locale: &Localization, text: &SearchText) {
    let padding = UiRect::axes(px(8), px(6));
    let field = (
        SearchField,
        EditableText { max_characters: Some(LONGEST_QUERY), ..EditableText::new(&text.0) },
        (locale.font(BODY - 1.0), TextColor(PAPER), TextLayout::no_wrap()),
        TextCursorStyle {
            color: GOLD,
            selection_color: VERMILION,
            unfocused_selection_color: WELL,
            ..default()
        },
        Node { padding, width: percent(100), overflow: Overflow::clip(), ..edged(4.0) },
        (BackgroundColor(WELL), BorderColor::all(BRASS)),
    );
    let placeholder = (
        (Placeholder, Pickable::IGNORE, TextLayout::no_wrap()),
        locale.text(locale.get("search"), BODY - 1.0, FAINT),
        Node { position_type: PositionType::Absolute, left: px(9), ..default() },
    );
    panel.spawn((Node { flex_shrink: 0.0, ..row(0.0) }, children![field, placeholder]));
    panel.spawn((ResultList, Node { overflow: Overflow::scroll_y(), min_height: px(0), ..column(0.0) }));
}

/// The characters and scenes that match, each with its name and the errand that leads to it.
fn matches<'w>(world: &'w GameWorld, locale: &Localization, query: &str) -> Vec<(&'w str, Errand)> {
    let query = query.trim().to_lowercase();
    let is_match = |name: &Phrase, id: &str| {
        [locale.of(name), name.english(), id].iter().any(|text| text.to_lowercase().contains(&query))
    };
    let actors = &world.story.actors;
    let characters = actors
        .iter()
        .filter(|(_, actor)| matches!(actor.role, Role::Character) && !actor.homes.is_empty())
        .filter(|&(id, actor)| is_match(&actor.name, actors.name(id)))
        .map(|(id, actor)| (locale.of(&actor.name), Errand::Meet(id)));
    let scenes = world.scenes().filter(|(_, scene)| is_match(&scene.name, &scene.id));
    let scenes = scenes.map(|(id, scene)| (locale.of(&scene.name), Errand::Go(Goal::Scene(id))));
    characters.chain(scenes).take(MOST_LISTED).collect()
}

/// Focuses the field on Tab, or on any letter but M. M closes the map while the field has no focus.
/// Once the field has the focus, Bevy edits it, and Enter travels to the first result.
fn take_keys(
    mut keys: MessageReader<KeyboardInput>,
    world: Res<LoadedWorld>,
    locale: Res<Localization>,
    field: Option<Single<(Entity, &mut EditableText), With<SearchField>>>,
    mut focus: ResMut<InputFocus>,
    mut actions: MessageWriter<Action>,
) {
    let Some((entity, mut field)) = field.map(Single::into_inner) else { return keys.clear() };
    let had_focus = focus.get() == Some(entity);
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        match &key.logical_key {
            Key::Enter if had_focus && !field.is_composing() => {
                let first = matches(&world, &locale, &field.value().to_string()).into_iter().next();
                actions.write_batch(first.map(|(_, errand)| Action::Play(Intent::Pursue(errand))));
            }
            _ if had_focus || (focus.get() != Some(entity) && keys::shortcut(key) == Some(KeyCode::KeyM)) => {
            }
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
    field: Single<(Entity, &EditableText, &mut BorderColor), With<SearchField>>,
    mut placeholder: Single<&mut Visibility, With<Placeholder>>,
    mut text: ResMut<SearchText>,
) {
    let (entity, field, mut border) = field.into_inner();
    let has_focus = focus.get() == Some(entity);
    text.set_if_neq(SearchText(field.value().to_string()));
    border.set_if_neq(BorderColor::all(if has_focus { GOLD } else { BRASS }));
    placeholder.set_if_neq(if has_focus || !text.0.is_empty() {
        Visibility::Hidden
    } else {
        Visibility::Inherited
    });
}

fn show_list(
    mut commands: Commands,
    list: Single<(Entity, Ref<ResultList>)>,
    world: Res<LoadedWorld>,
    locale: Res<Localization>,
    text: Res<SearchText>,
    travellers: Query<(&Traveller, &Walker)>,
) {
    if !list.1.is_added() && !text.is_changed() {
        return;
    }
    let scene_of = |actor| {
        let id = world.story.actors.name(actor);
        let on_the_road = travellers.iter().find(|(traveller, _)| traveller.id() == id);
        on_the_road.map_or(world[actor].homes[0].0, |(_, walker)| walker.scene())
    };
    replace_children(&mut commands, list.0, |list| {
        let found = matches(&world, &locale, &text.0);
        if found.is_empty() {
            list.spawn(locale.floating(locale.get("search-empty"), SMALL, FAINT));
        }
        for (name, errand) in found {
            let (colour, place) = match errand {
                Errand::Meet(actor) => (JADE, locale.of(&world[scene_of(actor)].name)),
                _ => (SKY, ""),
            };
            let node = Node {
                padding: UiRect::axes(px(6), px(4)),
                justify_content: JustifyContent::SpaceBetween,
                flex_shrink: 0.0,
                ..row(8.0)
            };
            list.spawn((
                node,
                clickable(Action::Play(Intent::Pursue(errand)), Color::NONE),
                children![
                    locale.text(name, SMALL + 0.5, colour),
                    (locale.text(place, SMALL - 2.5, FAINT), TextLayout::justify(Justify::Right))
                ],
            ));
        }
    });
}

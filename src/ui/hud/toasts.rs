//! Short messages: a quest done, a level gained, or why the hero cannot go.

use bevy::prelude::*;

use crate::{
    play::{Dialogue, Notice, QuestNews, ResetGame, Stage, StoryEvent, WorldFlags, known_skills},
    save::SaveFailed,
    story::HeroLevel,
    ui::{
        Localization, UiSet,
        input::Control,
        screens::is_playing,
        tones::{Fill, HEADING, LINK, NOTE, PANEL, TEXT, Tone, WARNING},
        widgets::BODY,
    },
    view::shown_if,
    world::{Flags, GameWorld},
};

const SECONDS: f32 = 4.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (expire.run_if(is_playing), show_toasts).chain().in_set(UiSet::Show))
        .add_systems(ResetGame, clear);
}

#[derive(Component)]
pub(super) struct ToastSlot;

#[derive(Component)]
struct Toast {
    text: String,
    seconds_left: f32,
}

fn describe_news(locale: &Localization, world: &GameWorld, news: QuestNews) -> String {
    let (key, quest) = match news {
        QuestNews::Begun(quest) => ("notice-quest-new", quest),
        QuestNews::Done(quest) => ("notice-quest-done", quest),
        QuestNews::Closed(quest) => ("notice-quest-failed", quest),
    };
    locale.named(key, &world[quest].name)
}

fn describe_levels(locale: &Localization, world: &GameWorld, first: u32, last: u32) -> String {
    let [before, now] = [first - 1, last].map(|level| HeroLevel(level).stats(world));
    let (health, damage) = (now.health - before.health, now.damage - before.damage);
    if !world.has_fights() {
        return locale.with("level", [("level", last.into())]);
    }
    locale
        .with("notice-level", [("level", last.into()), ("health", health.into()), ("damage", damage.into())])
}

fn describe_notice(
    locale: &Localization,
    world: &GameWorld,
    flags: &Flags,
    notice: &Notice,
) -> (String, Tone) {
    match *notice {
        Notice::CannotGo(ref failure) => (locale.why_not(world, failure), WARNING),
        Notice::NowhereToFind => (locale.get("notice-nowhere"), WARNING),
        Notice::StillNeeded(item) => (locale.named("notice-still-needed", &world[item].name), TEXT),
        Notice::ClueFound(clue) => (
            locale.hint_with(
                "notice-clue",
                Control::Journal,
                ("name", locale.of(&world.story.clues[clue].name).into()),
            ),
            NOTE,
        ),
        Notice::StillChewing => (locale.get("notice-still-chewing"), TEXT),
        Notice::SkillLearnt(skill) => {
            let slot = known_skills(world, flags).take_while(|&known| known != skill).count();
            let name = ("name", locale.of(&world.story.skills[skill].name).into());
            let key = if locale.binding(Control::Skill(slot)).is_some() {
                "notice-skill"
            } else {
                "notice-skill-button"
            };
            (locale.hint_with(key, Control::Skill(slot), name), HEADING)
        }
        Notice::NoFood => (locale.get("notice-no-food"), TEXT),
        Notice::NoEnemy => (locale.get("notice-no-enemy"), TEXT),
        Notice::StillTalking => (locale.get("notice-still-talking"), TEXT),
        Notice::UnhurtButMayEat => (locale.get("notice-eat-anyway"), TEXT),
        Notice::Unhurt => (locale.get("notice-unhurt"), TEXT),
        Notice::Defeated => (locale.get("notice-defeated"), WARNING),
        Notice::Saved => (locale.get("notice-saved"), LINK),
        Notice::NotBeingSaved => (locale.get("notice-not-being-saved"), WARNING),
        Notice::NothingToLoad => (locale.get("notice-nothing-to-load"), TEXT),
        Notice::Rescued => (locale.get("notice-rescued"), TEXT),
    }
}

fn show_toasts(
    mut commands: Commands,
    mut events: MessageReader<StoryEvent>,
    mut quests: MessageReader<QuestNews>,
    mut notices: MessageReader<Notice>,
    mut failures: MessageReader<SaveFailed>,
    slot: Single<Entity, With<ToastSlot>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    flags: Res<WorldFlags>,
    mut toasts: Query<&mut Toast>,
) {
    let unsaved = failures.read().map(|SaveFailed(error)| (locale.save_failure(error), WARNING));
    let events: Vec<_> = events.read().copied().collect();
    // Several levels at once are told as one.
    let levels = events
        .iter()
        .filter_map(|event| if let StoryEvent::LevelReached(level) = *event { Some(level) } else { None });
    let levels = levels
        .clone()
        .min()
        .zip(levels.max())
        .map(|(first, last)| describe_levels(&locale, &stage, first, last));
    let events = quests.read().map(|&news| describe_news(&locale, &stage, news));
    let events = events.chain(levels).map(|text| (text, HEADING));
    let notices = notices.read().map(|notice| describe_notice(&locale, &stage, &flags, notice));
    let mut news: Vec<_> = events.chain(notices).chain(unsaved).collect();
    news.dedup();
    for (text, colour) in news {
        if let Some(mut same) = toasts.iter_mut().find(|toast| toast.text == text) {
            same.seconds_left = SECONDS;
            continue;
        }
        commands.spawn((
            Node {
                padding: UiRect::axes(px(16), px(5)),
                border_radius: BorderRadius::all(px(14)),
                max_width: percent(100),
                ..default()
            },
            (Fill(PANEL.with_alpha(0.95)), Pickable::IGNORE, ChildOf(*slot)),
            children![locale.floating(text.clone(), BODY, colour)],
            Toast { text, seconds_left: SECONDS },
        ));
    }
}

/// Toasts wait out of sight until a staged scene is over.
fn expire(
    mut commands: Commands,
    time: Res<Time>,
    dialogue: Res<Dialogue>,
    slot: Single<&mut Visibility, With<ToastSlot>>,
    mut toasts: Query<(Entity, &mut Toast)>,
) {
    let must_wait = dialogue.sights().next().is_some();
    slot.into_inner().set_if_neq(shown_if(!must_wait));
    for (entity, mut toast) in toasts.iter_mut().filter(|_| !must_wait) {
        toast.seconds_left -= time.delta_secs();
        if toast.seconds_left <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn clear(mut commands: Commands, slot: Single<Entity, With<ToastSlot>>) {
    commands.entity(*slot).despawn_related::<Children>();
}

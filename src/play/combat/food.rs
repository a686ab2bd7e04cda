//! Eating.

use bevy::prelude::*;

use super::{Down, Fighter};
use crate::{
    play::{
        Dialogue, Hero, Intent, Notice, Stage, Walker, progress::Deeds, reset::GameStateApp,
        schedule::StorySet,
    },
    story::Deed,
    world::ItemId,
};

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Meal>()
        .init_game_resource::<FoodCooldown>()
        .add_systems(FixedUpdate, eat.after(StorySet::Hunt).before(StorySet::Fight));
}

/// The seconds until the hero can eat again. It runs out as soon as no monster is fighting him.
#[derive(Resource, Default)]
pub(crate) struct FoodCooldown(pub f32);

#[derive(Resource, Default)]
struct Meal {
    /// He eats this as soon as he is at one place of the story.
    waiting: Option<ItemId>,
    /// He has just refused this, because he is unhurt. The story may need him to be rid of it, so the player can insist.
    refused: Option<ItemId>,
}

fn eat(
    mut intents: MessageReader<Intent>,
    stage: Res<Stage>,
    dialogue: Res<Dialogue>,
    hero: Single<(&Walker, &mut Fighter, Has<Down>), With<Hero>>,
    time: Res<Time>,
    monsters: Query<&Fighter, Without<Hero>>,
    mut cooldown: ResMut<FoodCooldown>,
    mut meal: ResMut<Meal>,
    mut deeds: Deeds,
    mut notices: MessageWriter<Notice>,
) {
    let (walker, mut fighter, is_down) = hero.into_inner();
    let wound = fighter.max_health - fighter.health;
    let is_fighting = monsters.iter().any(|monster| monster.is_hostile);
    cooldown.0 = if is_fighting { (cooldown.0 - time.delta_secs()).max(0.0) } else { 0.0 };
    for intent in intents.read().filter(|_| !is_down) {
        let refused = meal.refused.take();
        let food = match *intent {
            Intent::Eat => deeds.state().best_food(&stage, wound),
            Intent::Use(item) if stage[item].heals > 0 && deeds.state().carried(item) > 0 => Some(item),
            _ => continue,
        };
        notices.write(match food {
            None => Notice::NoFood,
            Some(item) if !deeds.state().can_spare(&stage, item) => Notice::StillNeeded(item),
            Some(_) if cooldown.0 > 0.0 => Notice::StillChewing,
            Some(_) if dialogue.halts_hero() => Notice::StillTalking,
            Some(_) if wound == 0 && *intent == Intent::Eat => Notice::Unhurt,
            Some(_) if wound == 0 && refused != food => {
                meal.refused = food;
                Notice::UnhurtButMayEat
            }
            Some(_) => {
                meal.waiting = food;
                continue;
            }
        });
    }
    let is_free =
        |_: &mut ItemId| deeds.is_settled(walker) && !dialogue.halts_hero() && dialogue.visit.is_none();
    if let Some(item) =
        meal.waiting.take_if(is_free).filter(|&it| !is_down && deeds.state().can_spare(&stage, it))
    {
        deeds.apply(&Deed::Eat(item));
        fighter.heal(stage[item].heals);
        cooldown.0 = stage.hero_numbers.food_cooldown.into();
    }
}

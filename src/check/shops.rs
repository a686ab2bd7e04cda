//! Shops at which the hero can make money without end, by selling what he has just bought.

use std::collections::BTreeMap;

use crate::{
    source::Report,
    world::{Condition, GameWorld, Id, ItemId, Label, TopicId},
};

/// A shop's reply that buys or sells one item.
struct Offer {
    price: u32,
    reply: TopicId,
    /// The topic that its conversation begins with.
    opening: TopicId,
    /// When its shop is open.
    condition: Condition,
}

pub(super) fn check_prices(world: &GameWorld, report: &mut Report) {
    // For each item and kind of money, the offers to sell it to the hero and to buy it from him.
    let mut offers = BTreeMap::<(ItemId, ItemId), [Vec<Offer>; 2]>::new();
    for (index, topic) in world.story.topics.iter().enumerate() {
        let (item, side, (money, price)) = match topic.label {
            Label::Buy(item) => (item, 0, topic.reward.take[0]),
            Label::Sell(item) => (item, 1, topic.reward.items[0]),
            _ => continue,
        };
        let reply = TopicId::new(index);
        let opening = world.lineage(reply).last().unwrap_or(reply);
        let condition = Condition::all(world.lineage(reply).skip(1).map(|topic| &world[topic].condition));
        offers.entry((item, money)).or_default()[side].push(Offer { price, reply, opening, condition });
    }

    let actors = world.story.actors.iter();
    let keepers: BTreeMap<_, _> =
        actors.flat_map(|(id, actor)| actor.topics.iter().map(move |&topic| (topic, id))).collect();
    let are_open_together = |a: &Offer, b: &Offer| {
        // Only one of a character's topics opens at a time.
        let are_rivals = a.opening != b.opening
            && keepers.get(&a.opening).is_some_and(|keeper| keepers.get(&b.opening) == Some(keeper));
        let both = Condition::all([&a.condition, &b.condition]);
        !are_rivals && !both.requires.iter().any(|flag| both.unless.contains(flag))
    };
    for ((item, money), [sales, purchases]) in &offers {
        let (item, money) = (&world[*item].id, &world[*money].id);
        for purchase in purchases {
            let is_same_shop = |sale: &Offer| world[sale.reply].parent == world[purchase.reply].parent;
            let cheaper =
                sales.iter().filter(|sale| sale.price < purchase.price && are_open_together(sale, purchase));
            let Some(sale) = cheaper.min_by_key(|sale| (!is_same_shop(sale), sale.price)) else { continue };
            let seller = if is_same_shop(sale) { "it" } else { "another" };
            let help = format!(
                "the hero can buy it for {} at {} and sell it here for {}, which gives him `{money}` without end",
                sale.price,
                report.location(world[sale.reply].span),
                purchase.price,
            );
            report.warn(
                world[purchase.reply].span,
                format!("this shop buys `{item}` dearer than {seller} sells it"),
                help,
            );
        }
    }
}

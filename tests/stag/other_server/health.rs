//! Injury, healing and death.

use super::game::{FULL_HEALTH, Game, STOREROOM};

/// Takes one point of health.
pub fn hurt(game: &mut Game) {
    if game.has("hurts-everyone") {
        for player in game.players.values_mut() {
            player.health -= 1;
        }
    } else {
        game.player().health -= 1;
    }
}

/// Gives one point of health.
pub fn heal(game: &mut Game) {
    if game.has("heals-everyone") {
        for player in game.players.values_mut() {
            player.health = FULL_HEALTH.min(player.health + 1);
        }
    } else if game.has("heals-fully") {
        game.player().health = FULL_HEALTH;
    } else if game.player().health < FULL_HEALTH || game.has("heals-above-three") {
        game.player().health += 1;
    }
}

/// If the player has no health left, drops what they hold and returns them to the start.
pub fn check_for_death(game: &mut Game) {
    let fatal_health = if game.has("dies-at-one") {
        1
    } else if game.has("dies-below-zero") {
        -1
    } else {
        0
    };
    if game.player().health > fatal_health || game.has("dies-only-once") && game.player().has_died {
        return;
    }
    drop_everything(game);
    if game.has("death-resets-paths") {
        game.world.paths = game.original.paths.clone();
    }
    let start = game.start();
    if game.has("death-moves-everyone") {
        for player in game.players.values_mut() {
            player.location = start.clone();
        }
    }
    if !game.has("stays-after-death") {
        game.player().location = start;
    }
    if !game.has("no-health-after-death") {
        game.player().health = FULL_HEALTH;
    }
    game.player().has_died = true;
}

/// Empties the inventory of a player who has died.
fn drop_everything(game: &mut Game) {
    let mut held = game.contents(&game.current);
    if game.has("keeps-items-after-death") {
        held.clear();
    }
    if game.has("death-drops-one-item") {
        held.truncate(1);
    }
    let place = if game.has("death-drops-at-the-start") {
        game.start()
    } else if game.has("death-stores-items") {
        STOREROOM.into()
    } else {
        game.here()
    };
    for entity in held {
        game.move_entity(&entity.name, &place);
    }
}

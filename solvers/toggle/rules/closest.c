#include "solvers/toggle/rules/game.h"

void toggle_fewest_left(struct toggle_game *game, const struct context *context) {
    (void)context;
    game->answer = toggle_mark_left(game, game->times);
    game->lower_bound = 1;
}

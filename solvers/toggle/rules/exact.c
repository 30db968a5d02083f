#include "solvers/toggle/rules/game.h"

void toggle_fewest_moves(struct toggle_game *game, const struct context *context) {
    (void)context;
    game->answer = 0;
    for (int variable = 0; variable < game->equations.move_count; variable++) {
        game->answer += game->times[variable];
    }
    game->lower_bound = game->elimination.retirements.count == 0 ? game->answer : 0;
}

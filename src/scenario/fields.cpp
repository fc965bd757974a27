#include "scenario/fields.h"

namespace peril::fields {
namespace {

const Fields& traits() {
  static const Fields fields{
      {"skill", Type::fraction, "0.7",
       "How well the seeker plays. It chooses the next ten settings, except any that you give."},
      {"reaction", Type::time, kOptional,
       "How late it learns what foes do, and how its own jump is going. By skill, from 0.45 s to "
       "0.1 s."},
      {"timing_error", Type::time, kOptional,
       "How early or late it presses a button, as a standard deviation. By skill, from 200 ms to "
       "none."},
      {"press_gap", Type::time, kOptional,
       "The least time between two dodges or two attacks. Part of it passes between a landing and "
       "the next move. By skill, from 0.5 s to 0.1 s."},
      {"position_error", Type::length, kOptional,
       "How much it misjudges where a foe is, as a standard deviation. By skill, from 0.6 bodies "
       "to none."},
      {"speed_error", Type::fraction, kOptional,
       "The share by which it misjudges a foe's speed, as a standard deviation. By "
       "skill, from 0.5 to none."},
      {"attention", Type::count, kOptional,
       "How many foes and shots it can dodge at once. By skill, from 1 to 6.", 1, 16},
      {"foresight", Type::fraction, kOptional,
       "The share of jumps in which it checks for another edge just past the landing. By default, "
       "the skill squared."},
      {"aim_error", Type::angle, kOptional,
       "The most by which an attack or a sidestep is off. By skill, from 60 degrees to none.", 0,
       180},
      {"slips", Type::rate, kOptional,
       "How often its attention lapses, so that it holds a control too long. By default, 0.25 a "
       "second times (1 - skill) squared."},
      {"wariness", Type::fraction, kOptional,
       "How hard it avoids a foe's cone of sight or line of fire. At 1, a second there seems as "
       "bad as a hit. By default, the skill squared."},
      {"variety", Type::fraction, "0.5",
       "How much players differ: the standard deviation of a factor on their errors, drawn for "
       "each episode."},
      {"carelessness", Type::number, "0.5",
       "Where a death costs next to nothing, its errors are greater by this share.", 0, 10},
      {"haste", Type::fraction, "0.2",
       "The share of players who hold the run button throughout. The others run only where they "
       "must."},
      {"sight", Type::length, kOptional,
       "How far it sees foes. It never sees past the `screen`. With no screen, the default is as "
       "far as it walks in 2.5 s, and at least 10 bodies."},
      {"walls_hide", Type::flag, "false",
       "Walls hide foes, as in a game that draws only what its player can see."},
      {"margin", Type::length, R"("1 body")", "How far it tries to stay from a foe."},
      {"caution", Type::time, R"("6 s")", "How much time it is willing to lose to avoid a hit."},
      {"patience", Type::time, R"("3 s")",
       "After this long with no progress it takes more risks, and after three times as long it "
       "takes any "
       "risk.",
       1, 100'000},
      {"detour", Type::count, "3",
       "How strongly it avoids ground where it has met a foe: it counts a route there as this many "
       "times longer.",
       1, 100},
      {"hesitation", Type::time, R"("1 s")",
       "The longest that it stands at the start of a life, or to look around."},
      {"wander", Type::fraction, "0.35", "How far its routes stray from the shortest."},
      {"curiosity", Type::fraction, "0.15",
       "The chance, every 3 s, that it goes to look at a part that it has not seen."},
      {"greed", Type::time, R"("2 s")",
       "The longest detour that it makes for a pickup or a checkpoint that the goal does not "
       "need."},
      {"aggression", Type::fraction, "0.3", "The share of foes that it fights without having to."},
      {"heal_below", Type::fraction, "0.5",
       "Under this share of its health, it goes for a pickup that heals."},
      {"avoid_deaths", Type::fraction, "0",
       "How far it goes around the places where it died in earlier lives, and those of a heat "
       "file."},
  };
  return fields;
}

}  // namespace

const Fields& scenario() {
  static const Fields fields{
      {"$schema", Type::text, kOptional, "For editors. It is not read."},
      {"format", Type::count, "1", "The version of this file's format."},
      {"checksum", Type::text, kOptional,
       "`peril fit` adds this, to tell later whether you edited its file. It does not affect "
       "play."},
      {"about", Type::text, kOptional, "A note for people, shown in the report."},
      {"guesses", Type::any, kOptional,
       "What `peril init` guessed, by setting. The report shows each until you delete it."},
      {"left_out", Type::any, kOptional,
       "What the level holds and this scenario does not, with the reason. The report shows each "
       "until you delete it."},
      {"extends", Type::any, kOptional,
       "A file, or a list of files, that this one is merged over."},
      {"map", Type::any, kRequired, "It names the level and its walls."},
      choice("view", R"("top")", {"top", "side"}, "How the level is seen."),
      {"tick_rate", Type::count, "30", "Ticks a second.", 1, 1000},
      {"touch_rate", Type::count, "60",
       "How many times a second a side view tests for touches, if that is more than once a tick. "
       "Give your `tick_rate` if your game tests only once a tick.",
       1, 1000},
      {"duration", Type::time, R"("120 s")", "An episode that lasts this long is a timeout.", 1},
      {"screen", Type::size, kOptional,
       "How much of the level is shown, centred on the player. Enemies can sleep until they near "
       "it."},
      {"zones", Type::any, kOptional, "Areas by name."},
      {"player", Type::any, kRequired, "It says where the player starts, and who plays."},
      {"personas", Type::any, kOptional,
       "The seeker's personas by name: new ones, or changes to the built-in ones."},
      {"things", Type::any, kOptional,
       "A list of pickups, doors, switches, checkpoints, hazards, platforms, springs and blocks."},
      {"goal", Type::any, kOptional,
       "The steps that win an episode, in order. Without one, nobody wins."},
      {"brains", Type::any, kOptional, "Charts by name: a file, or the chart itself."},
      {"kinds", Type::any, kOptional, "Templates for enemies, by name."},
      {"enemies", Type::any, kOptional, "A list, in the order in which they act."},
      {"overrides", Type::any, kOptional,
       "Changes to single enemies and things, by full name, such as `horde#12`. Each is false to "
       "leave it out, or settings for it alone, among which `shift` moves it by [x, y]."},
      {"locked", Type::any, kOptional,
       "A list of what `peril suggest` must leave alone: ids, kinds, zones, `player`, `terrain` "
       "or `settings`."},
      {"learning", Type::any, kOptional, "What the enemies may do with heat."},
      {"expect", Type::any, kOptional,
       "Ranges that `peril check` tests. Name each by its metric, or give it a name of your own "
       "and a `metric`."},
  };
  return fields;
}

const Fields& expectation() {
  static const Fields fields{
      {"metric", Type::text, kOptional, "By default, the entry's name."},
      {"min", Type::any, kOptional, R"(A number. For a share, 0.4 or "40%".)"},
      {"max", Type::any, kOptional, "Written as `min` is. At 0, one episode is enough to fail."},
      {"zone", Type::text, kOptional, "Only the deaths, damage or sightings in this zone."},
      {"enemy", Type::text, kOptional,
       "Only those by this enemy, entry, kind or hazard. `*` is a wildcard."},
      {"cause", Type::text, kOptional, "Only those with this cause."},
      {"persona", Type::text, kOptional, "Only the episodes that this persona played."},
      {"optional", Type::flag, "false",
       "Skip this entry in a scenario that lacks the zone, enemy or persona that it names."},
  };
  return fields;
}

const Fields& map() {
  static const Fields fields{
      {"file", Type::text, kOptional, "The level's file."},
      {"level", Type::text, kOptional, "Which level, of an LDtk project that has several."},
      {"rows", Type::any, kOptional, "In place of a file: a text level, as a list of rows."},
      {"tile_size", Type::any, "30",
       "Pixels, or [width, height]. Only for a level that has none of its own."},
      {"legend", Type::any, kOptional, "For a text level: what its signs mean, by sign."},
      {"shapes", Type::flag, "true",
       "Terrain has the exact shape of its object, or its tile's collision shape. Set it to false "
       "for a game that collides with whole cells."},
      {"solid", Type::selector, kOptional, "What blocks movement, sight and paths."},
      {"floor", Type::selector, kOptional,
       "For a level that marks where one can walk: each cell that is neither this nor other "
       "terrain is solid."},
      {"hazard", Type::selector, kOptional, "What hurts the player."},
      {"hazard_damage", Type::count, "1", "How much health a hazard takes."},
      {"one_way", Type::selector, kOptional,
       "In a side view, floors that are solid only from above."},
      {"ladder", Type::selector, kOptional, "In a side view, what the player can climb."},
      {"ceiling", Type::selector, kOptional,
       "In a side view, what is solid only to a rising body."},
      {"pit", Type::selector, kOptional,
       "In a top view, water and pits. They stop feet, but not sight, shots or what flies."},
      {"optional", Type::flag, "false", "Its selectors may match nothing."},
  };
  return fields;
}

const Fields& sign() {
  static const Fields fields{
      {"is", Type::any, kRequired,
       "A word, or a list of them. `open` and the terrains of `map`, such as `solid`, say what the "
       "cell is. Any other word puts an object of that name in it."},
      {"shape", Type::any, kOptional,
       "The terrain fills only this polygon: a list of [x, y], from [0, 0] at the cell's top left "
       "to [1, 1]."},
      {"top_only", Type::flag, "false", "A cell under the same sign holds no object."},
      {"width", Type::count, "1", "Up to this many cells side by side hold one object together.", 1,
       2048},
  };
  return fields;
}

const Fields& learning() {
  static const Fields fields{
      {"cunning", Type::fraction, "1", "The `cunning` of each enemy that does not set its own."},
      choice("post", R"("start")", {"start", "walk", "none"},
             "The `post` of each enemy that does not set its own."),
      {"live", Type::flag, "false", "The `live` of each enemy that does not set its own."},
      {"keep_off", Type::length, kOptional,
       "Heat leads no enemy this near the player's start or a checkpoint, nor posts one where it "
       "could see them. 0 allows both. By default, what the player runs in 3 s, but no more than a "
       "quarter of the longest walk from the start."},
      {"wall_change", Type::fraction, "0.15",
       "A heat file is refused as another level's if more than this share of the open ground "
       "differs."},
  };
  return fields;
}

const Fields& goal_step() {
  static const Fields fields{
      {"reach", Type::zone, kOptional, "Done when the player overlaps it."},
      {"collect", Type::any, kOptional,
       "The id of a pickup, a switch or a checkpoint, or a list; `*` is a wildcard. Done when the "
       "player has touched them."},
      {"defeat", Type::any, kOptional,
       "An enemy's id or kind, or a list; `*` is a wildcard. Done when they are dead or gone."},
      {"count", Type::count, kOptional, "How many to collect or defeat. By default, all.", 1},
      {"survive", Type::time, kOptional,
       "Done when the player has a life left this long after the step before.", 1},
  };
  return fields;
}

const Fields& prop() {
  static const Fields fields{
      {"id", Type::text, kOptional,
       "Its name in goals, logs, `extends` and `--set`. By default, its type."},
      choice("type", kRequired,
             {"pickup", "door", "switch", "checkpoint", "hazard", "platform", "spring", "block"},
             "It says what the thing is."),
      {"at", Type::zone, kRequired, "Where the thing is; each match makes one."},
      {"optional", Type::flag, "false", "Its selector may match nothing."},
      {"size", Type::size, kOptional,
       "By default, that of its object or cell. A point is given a tile's."},
      {"health", Type::count, "0",
       "Pickup, block: how much health it gives back, up to the player's full health."},
      {"extra_hits", Type::count, "0",
       "Pickup, block: hits that then take no health, up to the player's `max_extra_hits`."},
      choice("gives", R"("at_once")", {"at_once", "on_top"},
             "Block: whether the player gets its gift on hitting it, or must then take it from on "
             "top."),
      {"needs", Type::any, kOptional,
       "Door: the ids or places of the pickups and switches that unlock it."},
      {"count", Type::count, kOptional, "Door: how many of those. By default, all.", 1},
      {"opens", Type::any, kOptional, "Switch: the ids or places of the doors that it opens."},
      {"damage", Type::count, "1", "Hazard: how much health it takes."},
      {"on", Type::time, kOptional, "Hazard: for how long it hurts. By default, always.", 1},
      {"off", Type::time, kOptional, "Hazard: for how long it then rests."},
      {"offset", Type::time, "0",
       "Hazard, platform: how far into its cycle and its path it starts."},
      {"path", Type::places, kOptional,
       "Hazard, platform: the points that it moves through. Wherever they are drawn, the first "
       "counts as its own place."},
      {"speed", Type::speed, kOptional,
       "Hazard, platform: how fast it follows its path. Spring: how fast it throws.", 0.001},
      {"pause", Type::time, "0", "Hazard, platform: how long it waits at each point."},
      {"delay", Type::time, "0", "Hazard, platform: how long it waits before it first moves."},
      {"loop", Type::flag, "false",
       "Hazard, platform: from the last point it goes on to the first, and not back the way it "
       "came."},
      {"one_way", Type::flag, "false",
       "Platform: it is floor from above, and nothing from elsewhere."},
      {"height", Type::length, kOptional,
       "Spring: in place of `speed`, how high it throws the player."},
      {"direction", Type::direction, R"("up")", "Spring: which way it throws."},
      {"lock", Type::time, kOptional,
       "Spring: how long the player then cannot steer. By default 0.2 s, or not at all after a "
       "throw straight up or down in a side view."},
  };
  return fields;
}

const Fields& persona() {
  static const Fields fields =
      followed_by({{"like", Type::text, kOptional, "The persona that it starts from."}}, traits());
  return fields;
}

const Fields& kind() {
  static const Fields fields =
      followed_by({{"brain", Type::text, kOptional, "A built-in chart, or one under `brains`."},
                   {"params", Type::any, kOptional, "Values for the chart's parameters."}},
                  body());
  return fields;
}

const Fields& enemy() {
  static const Fields fields =
      followed_by({{"id", Type::text, kOptional,
                    "Its name in logs, `extends` and `--set`. By default, its kind or its brain."},
                   {"kind", Type::text, kOptional, "The template that it starts from."},
                   {"at", Type::places, kRequired, "Where the enemy starts; each match makes one."},
                   {"optional", Type::flag, "false", "Its selector may match nothing."}},
                  kind());
  return fields;
}

// All bots share one table, so that `--set player.bot=idle` works on any scenario.
const Fields& bot_params() {
  static const Fields fields = followed_by(
      {
          {"hold", Type::time, "10", "`random`: how long it keeps each input.", 1},
          {"jump", Type::percent, "35",
           "`random`: in a side view, the chance that an input also jumps."},
          {"attack", Type::percent, "50",
           "`random`: the chance that an input also attacks, if the player can."},
          {"dash", Type::percent, "20",
           "`random`: the chance that an input also dashes, if the player can."},
          {"run", Type::percent, "50",
           "`random`: the chance that an input also runs, if the player can."},
          {"file", Type::text, kOptional,
           "`recording`: a CSV file with the columns `tick` and `buttons`."},
          {"buttons", Type::any, kOptional,
           R"(`recording`: in place of a file, a list of [BUTTONS, TICKS], such as [["R", 20], ["RJ", 8]].)"},
          {"steps", Type::any, kOptional, "`script`: what it does, in order."},
          {"loop", Type::flag, "false",
           "`script`: after the last step it starts again, instead of standing."},
          {"persona", Type::any, R"("average")",
           "`seeker`: a persona's name, a list of them, or an object of their weights. The keys "
           "below change every one."},
      },
      traits());
  return fields;
}

const Fields& script_step() {
  static const Fields fields{
      {"move", Type::direction, "[0, 0]", "The way to move; [0, 0] stands."},
      {"go_to", Type::place, kOptional,
       "In place of `move`: go there, and end the step on arriving."},
      {"ticks", Type::any, kOptional,
       "A time, or [shortest, longest] to draw from. By default 1 tick, or as long as `go_to` "
       "takes."},
      {"buttons", Type::text, kOptional,
       R"(Buttons to hold all through this step, in the letters of a recording: "RJ".)"},
      {"jump", Type::flag, "false", "Jump once in this step, as soon as the player can."},
      {"attack", Type::flag, "false", "Attack all through this step, whenever a foe is in reach."},
  };
  return fields;
}

}  // namespace peril::fields

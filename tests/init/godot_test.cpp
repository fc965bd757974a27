#include "support/godot.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/text.h"
#include "files/json/json.h"
#include "init/init.h"

namespace peril::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kRunner = R"gd(extends CharacterBody2D
const SPEED = 130.0
const JUMP_VELOCITY = -300.0
var gravity = ProjectSettings.get_setting("physics/2d/default_gravity")
func _physics_process(delta):
	if not is_on_floor():
		velocity.y += gravity * delta
	if Input.is_action_just_pressed("jump"):
		velocity.y = JUMP_VELOCITY
	velocity.x = Input.get_axis("left", "right") * SPEED
	move_and_slide()
)gd";

constexpr const char* kSlime =
    "extends CharacterBody2D\n@export var speed = 45\nfunc _process(d):\n\tmove_and_slide()\n";

class GodotInit : public testing::Test, protected GodotProject {
 protected:
  GodotInit() { add_part("hero", "CharacterBody2D", kRunner); }

  // Writes NAME.tscn, with a shape of 8 by 12 px above its position, and its script.
  void add_part(const std::string& name, const char* type, const std::string& script,
                const std::string& lines = {}, const std::string& extension = ".gd") {
    folder.write(name + extension, script);
    scene(name + ".tscn",
          fmt::format(R"text([sub_resource type="RectangleShape2D" id="body"]
size = Vector2(8, 12)
[node name="Root" type="{}"]
script = ExtResource("{}")
{}
[node name="Shape" type="CollisionShape2D" parent="."]
position = Vector2(0, -6)
shape = SubResource("body")
)text",
                      type, name + extension, lines),
          {name + extension});
  }

  // Each part stands on the floor, three cells after the last. Lines after a part's name are
  // its overrides.
  void add_level(const std::string& name, const std::vector<std::string>& parts) {
    std::string nodes =
        "[node name=\"Level\" type=\"Node2D\"]\n" +
        tile_layer("Map", {"#                  #", "#                  #", "#                  #",
                           "####################", "#", "#", "#", "#"});
    std::vector<std::string> files;
    for (const std::string& part : parts) {
      const std::size_t end = std::min(part.find('\n'), part.size());
      files.push_back(part.substr(0, end) + ".tscn");
      nodes += fmt::format(
          "[node name=\"N{}\" parent=\".\" instance=ExtResource(\"{}\")]\nposition = Vector2({}, "
          "49){}\n",
          files.size(), files.back(), 48 * files.size(), part.substr(end));
    }
    std::ranges::sort(files);
    files.erase(std::ranges::unique(files).begin(), files.end());
    scene(name, nodes, files);
  }

  Value guess(const std::vector<std::string>& parts = {"hero"}) {
    add_level("level.tscn", parts);
    return guess_scenario({folder.path("level.tscn")}, warnings).marked_document();
  }

  // Returns the settings of the player whose script this is, as one line of JSON.
  std::string player_with(const std::string& script, const std::string& extension = ".gd") {
    add_part("hero", "CharacterBody2D", script, "", extension);
    return one_line_json(guess()["player"]);
  }
};

TEST_F(GodotInit, ThePlayerIsTheProjectsOwn) {
  folder.write(
      "project.godot",
      "config_version=5\n[physics]\n2d/default_gravity=1200\ncommon/physics_ticks_per_second=50\n");
  const Value scenario = guess();
  EXPECT_EQ(scenario["view"].text(), "side");
  EXPECT_EQ(scenario["tick_rate"].integer(), 50);
  EXPECT_THAT(
      one_line_json(scenario["player"]),
      HasSubstr(
          R"("at": "class=hero", "size": [8, 12], "speed": "130 px/s", "gravity": "1200 px/s2", "jump_speed": "300 px/s")"));
  EXPECT_TRUE(scenario["player"]["attack"].is_null());
  EXPECT_TRUE(scenario["enemies"].items().empty());
  EXPECT_FALSE(scenario["guesses"]["player"].is_null());
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(GodotInit, AValueThatTheSceneSavedWinsOverTheScripts) {
  std::string script = kRunner;
  replace_all(script, "const SPEED", "@export var SPEED");
  add_part("hero", "CharacterBody2D", script, "SPEED = 90.0");
  EXPECT_EQ(guess()["player"]["speed"].text(), "90 px/s");
}

TEST_F(GodotInit, AConstantThatIsAddedWithoutDeltaCountsEachTick) {
  folder.write("project.godot", "config_version=5\n[autoload]\nRules=\"*res://rules.gd\"\n");
  folder.write("rules.gd", "extends Node\nconst UNIT = 16\nvar gravity = 15\n");
  EXPECT_THAT(
      player_with(R"gd(extends KinematicBody2D
const MAX_SPEED = 6 * Rules.UNIT
const ACCELERATION = 10
const JUMP_HEIGHT = -280
func _physics_process(delta):
	motion.y += Rules.gravity
	if Input.is_action_pressed("ui_right"):
		motion.x = min(motion.x + ACCELERATION, MAX_SPEED)
	if is_on_floor() and Input.is_action_pressed("ui_up"):
		motion.y = JUMP_HEIGHT
	if Input.is_action_just_released("ui_up"):
		motion.y /= 2
	motion = move_and_slide(motion, Vector2.UP)
)gd"),
      testing::AllOf(
          HasSubstr(
              R"("speed": "96 px/s", "acceleration": "600 px/s2", "gravity": "900 px/s2", "jump_speed": "280 px/s")"),
          HasSubstr(R"("jump_cut": 0.5)")));
}

TEST_F(GodotInit, ABodyThatIsMovedTwiceATickGoesTwiceAsFar) {
  EXPECT_THAT(
      player_with(std::string(kRunner) + "\tmove_and_slide()\n"),
      HasSubstr(R"("speed": "260 px/s", "gravity": "1960 px/s2", "jump_speed": "600 px/s")"));
}

TEST_F(GodotInit, ACSharpScriptIsReadToo) {
  EXPECT_THAT(
      player_with(R"cs(using Godot;
public partial class Hero : CharacterBody2D
{
	[Export] public float Speed { get; set; } = 120.0f;
	public const float JumpVelocity = -320.0f;
	public override void _PhysicsProcess(double delta)
	{
		if (!IsOnFloor())
		{
			velocity += GetGravity() * (float)delta;
		}
		velocity.X = Input.GetAxis("left", "right") * Speed;
	}
}
)cs",
                  ".cs"),
      HasSubstr(R"("speed": "120 px/s", "gravity": "980 px/s2", "jump_speed": "320 px/s")"));
}

TEST_F(GodotInit, APlayerWhoSteersWithoutGravityIsSeenFromAboveAndArmedByItsInput) {
  add_part("hero", "CharacterBody2D", R"gd(extends CharacterBody2D
var speed = 6000
var max_health = 4
func _physics_process(delta):
	velocity = Input.get_vector("left", "right", "up", "down") * speed * delta
	if Input.is_action_just_pressed("click"):
		shoot()
	move_and_slide()
)gd");
  const Value scenario = guess();
  EXPECT_EQ(scenario["view"].text(), "top");
  EXPECT_EQ(scenario["player"]["speed"].text(), "100 px/s");
  EXPECT_EQ(scenario["player"]["health"].integer(), 4);
  EXPECT_FALSE(scenario["player"]["attack"]["speed"].is_null());
}

TEST_F(GodotInit, ScriptsSayWhatThingsAreWhenTheirNamesDoNot) {
  const std::string touch = "extends Area2D\nfunc _on_body_entered(body):\n\t";
  add_part("gonk", "CharacterBody2D",
           "extends CharacterBody2D\nconst SPEED = 45\nfunc _process(d):\n\tmove_and_slide()\n");
  add_part("zorp", "Area2D", touch + "body.take_damage(1)\n");
  add_part("blip", "Area2D", touch + "Game.score += 1\n");
  add_part("vwoop", "Area2D", touch + "get_tree().change_scene_to_file(next)\n");
  // Only a sword is on the layer that this looks at.
  add_part("fern", "Area2D", touch + "hurt.emit()\n", "collision_mask = 8");
  const Value scenario = guess({"hero", "gonk", "zorp", "blip", "fern", "vwoop"});
  EXPECT_EQ(
      one_line_json(scenario["enemies"]),
      R"([{"id": "gonk", "brain": "platform_walker", "at": "class=gonk", "size": [8, 12], "health": 1, "params": {"speed": "45 px/s"}}])");
  EXPECT_EQ(
      one_line_json(scenario["things"]),
      R"([{"id": "zorp", "type": "hazard", "at": "class=zorp"}, {"id": "blip", "type": "pickup", "at": "class=blip"}])");
  EXPECT_EQ(scenario["zones"]["exit"].text(), "class=vwoop");
  EXPECT_FALSE(scenario["left_out"]["class=fern"].is_null());
}

TEST_F(GodotInit, WhereOneHitKillsHeartsAreTheGoal) {
  add_part("heart", "Area2D", "extends Area2D\n");
  EXPECT_EQ(one_line_json(guess({"hero", "heart"})["goal"]), R"([{"collect": "heart"}])");
}

TEST_F(GodotInit, AJumpMayBeGivenByItsHeightAndItsTime) {
  EXPECT_THAT(player_with("extends CharacterBody2D\nvar speed = 80\nvar jump_height = 32\nvar "
                          "jump_time_to_peak = 0.4\n"
                          "var max_jumps = 2\nvar gravity: float\n"),
              testing::AllOf(HasSubstr(R"("gravity": "400 px/s2", "jump_speed": "160 px/s")"),
                             HasSubstr(R"("air_jumps": 1)")));
}

TEST_F(GodotInit, WhatIsInsideAThingIsNoPartOfTheLevel) {
  folder.write("bush.gd",
               "extends Node2D\nfunc _on_area_entered(area):\n\thurt.emit()\n\tqueue_free()\n");
  scene("bush.tscn", R"text([node name="Bush" type="Node2D"]
script = ExtResource("bush.gd")
[node name="End" type="Marker2D" parent="."]
[node name="Hurtbox" type="Area2D" parent="."]
[node name="Shape" type="CollisionShape2D" parent="Hurtbox"]
shape = SubResource("box")
)text",
        {"bush.gd"});
  const Value scenario = guess({"hero", "bush"});
  EXPECT_TRUE(scenario["things"].items().empty());
  EXPECT_TRUE(scenario["zones"]["exit"].is_null());
  EXPECT_FALSE(scenario["left_out"]["class=bush"].is_null());
}

TEST_F(GodotInit, AnOpenFieldIsAsLargeAsTheWindow) {
  folder.write("project.godot",
               "config_version=5\n[display]\nwindow/size/viewport_width=300\nwindow/size/"
               "viewport_height=180\n");
  add_part("zombie", "CharacterBody2D", "extends CharacterBody2D\n");
  scene("field.tscn", R"text([node name="Field" type="Node2D"]
[node name="A" parent="." instance=ExtResource("hero.tscn")]
position = Vector2(50, 50)
[node name="B" parent="." instance=ExtResource("zombie.tscn")]
position = Vector2(200, 50)
)text",
        {"hero.tscn", "zombie.tscn"});
  EXPECT_EQ(read("field.tscn").layout.bounds().high, to_vec({300, 180}));
}

TEST_F(GodotInit, AFolderGivesOneGameFileAndAShortScenarioForEachLevel) {
  add_part("slime", "CharacterBody2D",
           "extends CharacterBody2D\nconst SPEED = 45\nfunc _process(d):\n\tmove_and_slide()\n");
  add_level("levels/one.tscn", {"hero", "slime"});
  add_level("levels/template.tscn", {"hero"});
  scene("levels/two.tscn", R"text([node name="Two" instance=ExtResource("levels/template.tscn")]
[node name="Slime" parent="." instance=ExtResource("slime.tscn")]
position = Vector2(200, 48)
)text",
        {"levels/template.tscn", "slime.tscn"});
  folder.write("balance/two.peril.json", "mine");
  EXPECT_EQ(folder.peril({"init", ".", "-o", "balance"}).code, 2);
  EXPECT_FALSE(std::filesystem::exists(folder.path("balance/game.json")));

  const Finished init = folder.peril({"init", ".", "-o", "balance", "--force"});
  ASSERT_EQ(init.code, 0) << init.err;
  EXPECT_THAT(init.err, HasSubstr("2 scenarios"));
  const Value game = read_json(folder.path("balance/game.json"));
  EXPECT_EQ(game["player"]["speed"].text(), "130 px/s");
  EXPECT_EQ(game["kinds"].members().size(), 1);
  const Value two = read_json(folder.path("balance/two.peril.json"));
  EXPECT_EQ(one_line_json(two["player"]), R"({"at": "class=hero"})");
  EXPECT_EQ(one_line_json(two["enemies"]),
            R"([{"id": "slime", "kind": "slime", "at": "class=slime"}])");
  EXPECT_EQ(folder.peril({"validate", "balance/one.peril.json"}).code, 0);
}

TEST_F(GodotInit, AnEnemyThatIsAddedLaterIsPlayedOnceAsItsSceneGivesIt) {
  add_part("slime", "CharacterBody2D", kSlime);
  const std::string fast = "slime\nspeed = 200";
  const Draft draft{guess({"hero", fast, fast, "slime"})};
  const Value& enemies = draft.document["enemies"];
  ASSERT_EQ(enemies.items().size(), 2);
  EXPECT_EQ(one_line_json(enemies.items()[0]["at"]), R"(["#N2", "#N3"])");
  EXPECT_EQ(enemies.items()[1]["at"].text(), "class=slime,!#N2,!#N3");
  EXPECT_EQ(enemies.items()[1]["params"]["speed"].text(), "45 px/s");
  add_level("level.tscn", {"hero", fast, fast, "slime", "slime"});
  EXPECT_EQ(draft.load().scenario.enemies.size(), 4);
}

TEST_F(GodotInit, ALevelPlaysWhatIsAddedToItFromAnotherLevel) {
  add_part("slime", "CharacterBody2D", kSlime);
  add_part("spikes", "Area2D", "extends Area2D\n");
  add_part("coin", "Area2D", "extends Area2D\n");
  add_level("one.tscn", {"hero"});
  add_level("two.tscn", {"hero", "coin", "slime", "spikes"});
  ASSERT_EQ(folder.peril({"init", ".", "-o", "balance"}).code, 0);
  EXPECT_THAT(folder.read("balance/two.peril.json"), Not(HasSubstr("optional")));
  const LoadedScenario before = load_scenario(folder.path("balance/one.peril.json"));
  EXPECT_TRUE(before.scenario.enemies.empty());
  EXPECT_THAT(before.warnings, testing::IsEmpty());
  add_level("one.tscn", {"hero", "spikes", "slime", "coin"});
  const Scenario after = load_scenario(folder.path("balance/one.peril.json")).scenario;
  EXPECT_EQ(after.enemies.size(), 1);
  EXPECT_EQ(after.world_def.props.size(), 2);
}

TEST_F(GodotInit, AScaledEnemyHasItsOwnSize) {
  add_part("slime", "CharacterBody2D", kSlime);
  const Value enemies = guess({"hero", "slime\nscale = Vector2(2, 2)", "slime"})["enemies"];
  ASSERT_EQ(enemies.items().size(), 2);
  EXPECT_THAT(one_line_json(enemies.items()[0]), HasSubstr(R"("at": "#N2", "size": [16, 24])"));
  EXPECT_THAT(one_line_json(enemies.items()[1]),
              HasSubstr(R"("at": "class=slime,!#N2", "size": [8, 12])"));
}

TEST_F(GodotInit, AnExitOutOfReachMayBeTheLevelsFaultAndStaysInTheScenario) {
  add_part("flag", "Area2D", "extends Area2D\n");
  scene("level.tscn",
        "[node name=\"Level\" type=\"Node2D\"]\n" +
            tile_layer("Map", {"############", "#      #   #", "#      #   #", "############"}) +
            R"text([node name="Hero" parent="." instance=ExtResource("hero.tscn")]
position = Vector2(24, 48)
[node name="Flag" parent="." instance=ExtResource("flag.tscn")]
position = Vector2(152, 48)
)text",
        {"hero.tscn", "flag.tscn"});
  const Value scenario = guess_scenario({folder.path("level.tscn")}, warnings).marked_document();
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("Check the guesses for the walls")));
  EXPECT_THAT(scenario["left_out"]["class=flag"].text(), HasSubstr("the bot found no way to"));
  EXPECT_EQ(scenario["guesses"]["goal"].text(),
            "reach the farthest place, since the bot found no way to the exit");
  EXPECT_FALSE(scenario["zones"]["farthest"].is_null());
}

TEST_F(GodotInit, AMultipleOfTheProjectsGravityIsCalledSo) {
  std::string script = kRunner;
  replace_all(script, "velocity.y += gravity *", "velocity += get_gravity() * 2.0 *");
  replace_all(script, "var gravity", "var unused");
  add_part("hero", "CharacterBody2D", script);
  add_level("level.tscn", {"hero"});
  EXPECT_THAT(commented_json(guess_scenario({folder.path("level.tscn")}, warnings)),
              HasSubstr("1960 px/s2: the project's default gravity, times 2."));
}

TEST_F(GodotInit, TheFarthestPlaceIsAZoneOnlyWhereItIsTheGoal) {
  add_part("coin", "Area2D", "extends Area2D\n");
  add_level("level.tscn", {"hero", "coin"});
  const Draft draft = guess_scenario({folder.path("level.tscn")}, warnings);
  EXPECT_TRUE(draft.document["zones"].is_null());
  EXPECT_THAT(commented_json(draft), HasSubstr(R"(Or [{"reach": [)"));
}

TEST_F(GodotInit, ARunKeepsItsLevelAndExportsASceneThatHoldsIt) {
  add_part("slime", "CharacterBody2D",
           "extends CharacterBody2D\nconst SPEED = 45\nfunc _process(d):\n\tmove_and_slide()\n");
  add_level("maps/a \"b\".tscn", {"hero", "slime"});
  ASSERT_EQ(folder.peril({"init", "maps/a \"b\".tscn", "-o", "a.peril.json"}).code, 0);
  ASSERT_EQ(folder
                .peril({"run", "a.peril.json", "--episodes", "30", "--no-report", "--set",
                        "player.bot=random"})
                .code,
            0);
  const Finished exported = folder.peril({"export", "runs/a", "-o", "danger.tscn"});
  ASSERT_EQ(exported.code, 0) << exported.err;
  EXPECT_THAT(folder.read("danger.tscn"), HasSubstr("type=\"Polygon2D\""));
  const Level level = read("maps/a \"b\".tscn");
  EXPECT_EQ(rows_of_level(read("danger.tscn")), rows_of_level(level));
  EXPECT_EQ(folder.peril({"export", "runs/a", "-o", "tiles.tres", "--force"}).code, 2);
  EXPECT_EQ(folder.peril({"export", "runs/a", "-o", "slime.tscn", "--force"}).code, 2);
  // Neither the exported scene nor the run's copy is another level.
  EXPECT_THAT(folder.peril({"init", ".", "-o", "all"}).err, HasSubstr("1 scenario."));

  for (const char* file : {"tiles.tres", "project.godot", "hero.tscn"})
    std::filesystem::remove(folder.path(file));
  const Finished report = folder.peril({"report", "runs/a"});
  EXPECT_EQ(report.code, 0) << report.err;
  EXPECT_THAT(report.err, Not(HasSubstr("warning")));
}

}  // namespace
}  // namespace peril::test

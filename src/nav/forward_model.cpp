#include "nav/forward_model.h"

#include "character/riding.h"

namespace peril {

ForwardModel::ForwardModel(const NavConfig& config, const Grid& grid, bool has_platforms)
    : config_(&config), grid_(&grid), has_platforms_(has_platforms && !config.platforms.empty()) {
  for (const MovingPlatform& moving : config.platforms) platforms_.push_back(moving.at(0));
  use(grid);
}

void ForwardModel::use(const Grid& grid) {
  grid_ = &grid;
  if (!has_platforms_) return;
  with_platforms_ = grid;
  with_platforms_.set_platforms(platforms_);
}

void ForwardModel::place_platforms(Tick tick) {
  for (std::size_t index = 0; index < platforms_.size(); ++index)
    with_platforms_.set_platform(index, config_->platforms[index].at(tick));
}

bool ForwardModel::move_platforms(Tick tick, CharacterState& state) {
  bool is_free = true;
  for (std::size_t index = 0; index < platforms_.size(); ++index) {
    const MovingPlatform& moving = config_->platforms[index];
    const Platform to = moving.at(tick);
    Platform from = with_platforms_.platforms()[index];
    const Vec moved = to.box.low - from.box.low;
    with_platforms_.set_platform(index, {to.box, 0});
    for (const Vec step : {Vec{moved.x, 0}, Vec{0, moved.y}}) {
      if (step == Vec{}) continue;
      is_free &= move_with_platform(with_platforms_, config_->character, from, step, true, state) !=
                 PlatformEffect::crushed;
      from.box = from.box.moved(step);
    }
    with_platforms_.set_platform(index, to);
  }
  return is_free;
}

void ForwardModel::use_springs(const Box& before, CharacterState& state) const {
  config_->spring_boxes.for_each_item_at(state.body.box(), [&](const BoxIndex::Item& item) {
    const Spring& spring = config_->springs[item.owner];
    if (!is_leaving_spring(state, spring.launch, item.box.overlaps(before)))
      launch(config_->character, spring.launch, spring.lock, state);
  });
}

}  // namespace peril

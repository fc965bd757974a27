#include "core/field.h"

#include <algorithm>
#include <array>

namespace peril {
namespace {

constexpr auto kTypes = std::to_array<TypeInfo>({
    {Type::length, "length", R"(pixels, or text such as "1.5 tiles" or "12 px")"},
    {Type::time, "time", R"(whole ticks, or text such as "2 s", "250 ms" or "3 min")"},
    {Type::speed, "speed", R"(pixels a tick, or text such as "6 tiles/s" or "90 px/s")"},
    {Type::acceleration, "acceleration",
     R"(pixels a tick each tick, or text such as "40 tiles/s2" or "900 px/s2")"},
    {Type::rate, "rate", R"(an amount each tick, or text such as "4 /s")"},
    {Type::angle, "angle", R"(degrees clockwise, as a number or text such as "90 deg")"},
    {Type::percent, "percent", R"(0 to 100, as a number or text such as "5 %")"},
    {Type::fraction, "fraction", R"(0 to 1, or text such as "25 %")"},
    {Type::count, "count", "a whole number"},
    {Type::number, "number", "a number"},
    {Type::flag, "flag", "true or false"},
    {Type::text, "text", "text in double quotes"},
    {Type::choice, "choice", "one of the listed words"},
    {Type::angles, "angles", "an angle, or a list of them"},
    {Type::direction, "direction", R"([x, y], an angle, "right", "down", "left" or "up")"},
    {Type::axis, "axis", R"([1, 0], [0, 1], [-1, 0], [0, -1], "right", "down", "left" or "up")"},
    {Type::size, "size", "[width, height], or one length for both"},
    {Type::place, "place", "[x, y], a zone's name or a selector"},
    {Type::places, "places", "a place, or a list of them"},
    {Type::zone, "zone",
     "[left, top, width, height], a zone's name, a selector or a list of these"},
    {Type::selector, "selector", R"(text such as "layer=walls", or a list of them)"},
    {Type::any, "any", "any JSON value"},
    {Type::timer, "timer", "the name of a variable of the type timer"},
    {Type::variable, "variable", "the name of a variable that holds a quantity"},
    {Type::place_variable, "place variable", "the name of a variable of the type place"},
    {Type::amount, "amount", "a quantity of the variable's type, which may be below zero"},
    {Type::states, "states", "a state's name, or a list of them"},
    {Type::brain, "brain", "a built-in chart's name, or one under \"brains\""},
});

}  // namespace

std::span<const TypeInfo> all_types() { return kTypes; }

const TypeInfo& info(Type type) { return *std::ranges::find(kTypes, type, &TypeInfo::type); }

}  // namespace peril

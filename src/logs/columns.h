#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "files/csv/decimal.h"
#include "files/csv/rows.h"
#include "logs/column_names.h"

namespace peril {

// What a column of an outside log may hold.
enum class LogRole : std::uint8_t {
  victim_x,
  victim_y,
  killer_x,
  killer_y,
  killer,
  state,
  cause,
  match,
  map,
  event,
  time,
  x,
  y,
  seconds
};

struct LogRoleInfo {
  std::string_view flag;
  std::string_view help;
  // The column's usual names, likeliest first. For a coordinate, the words that go with the axis.
  std::string_view names;
  char axis = 0;
};

// A space too many gives an empty word, which lets a bare "x" or "y" match.
constexpr std::string_view kVictimWords = "victim vic killed dead death deceased target player ";
constexpr std::string_view kKillerWords = "killer attacker att shooter instigator source enemy";
constexpr std::string_view kPlayerWords = "player  victim";

constexpr auto kLogRoles = std::to_array<LogRoleInfo>({
    {"--victim-x", "the victim's x", kVictimWords, 'x'},
    {"--victim-y", "the victim's y", kVictimWords, 'y'},
    {"--killer-x", "the killer's x", kKillerWords, 'x'},
    {"--killer-y", "the killer's y", kKillerWords, 'y'},
    {"--killer", "who killed",
     "killer attacker killername attackername killertype killerid attackerid attid shooter "
     "instigator enemy"},
    {"--state", "the killer's state", "killerstate attackerstate"},
    {"--cause", "the weapon or the cause",
     "cause causeofdeath weapon weaponname wp killedby meansofdeath damagetype"},
    {"--match", "the match or the session",
     "episode play playid match matchid game gameid session sessionid"},
    {"--map-name", "the map's name", "map mapname mapid level levelname levelid scene"},
    {"--event", "the kind of event", "event eventtype eventname"},
    {"--time", "the time within the match", "time timems times timeseconds gametime seconds tick"},
    {"--position-x", "x in the log of positions", kPlayerWords, 'x'},
    {"--position-y", "y in the log of positions", kPlayerWords, 'y'},
    {"--position-seconds", "the seconds that a row of positions stands for",
     "dt dtms deltatime deltams duration durationms"},
});

template <class Item>
struct ByRole : std::array<Item, kLogRoles.size()> {
  using std::array<Item, kLogRoles.size()>::operator[];
  Item& operator[](LogRole role) { return (*this)[static_cast<std::size_t>(role)]; }
  const Item& operator[](LogRole role) const { return (*this)[static_cast<std::size_t>(role)]; }
};

struct LogLayout {
  char separator = ',';
  DecimalMark decimal = DecimalMark::likely_point;
  std::vector<std::string> header;
  std::vector<ColumnKind> kinds;  // One for each column.
  ByRole<int> columns{};          // -1 for a role that the log lacks.
  int person = -1;                // The column of who played, where that was asked for.
  std::size_t bytes = 0;          // `bytes` and `lines` count up to the end of the header.
  std::int64_t lines = 0;
  // The lines above the header that hold a position, and so are more likely data than a title.
  std::vector<std::int64_t> rows_above_header;
  std::string wider_z;  // The name of an unused z column that spreads more than y, if any.

  bool has(LogRole role) const { return columns[role] >= 0; }
  const std::string& name_of(LogRole role) const { return header[columns[role]]; }
  // Finds a column by name, ignoring case and punctuation. Returns -1 if there is none.
  int column_named(std::string_view name) const;
  // Whether the log is the kills.csv of a run, which also lists the enemies that died.
  bool is_own_kill_log() const;
};

// Throws InputError if stray quotes have joined several rows into this one. A valid row holds a
// position on at most `max_positions` of its lines.
void check_quotes(const CsvRows& row, const LogLayout& layout, int max_positions);

// Finds the header in the first rows of a log of kills or of positions, or throws InputError.
// `names` holds the column that the user named for each role, or empty text. If the user named all
// the `columns`, they stand in for the header, and every row is data.
LogLayout detect_layout(const std::string& head, bool is_position_log,
                        const ByRole<std::string>& names, const std::vector<std::string>& columns);

}  // namespace peril

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "files/files.h"
#include "import/level_editor.h"

namespace peril::tiled {

std::unique_ptr<LevelEditor> xml_editor(const Path& path, FileCache& files);
std::unique_ptr<LevelEditor> json_editor(const Path& path, FileCache& files);

// Returns a layer's data in base64, packed as `compression` says.
std::string encode_gids(const std::vector<std::uint32_t>& gids, const std::string& compression);

// A tile layer as both editors see it. It has one block, or one for each chunk.
struct SavedLayer {
  struct Block {
    Cell first;
    Cell size;
    std::string data;  // This is spelled as in the file.
  };

  Point offset;  // pixels
  std::string encoding;
  std::string compression;
  std::vector<Block> blocks;

  // Changes the data of the blocks that the copies go to, in its own encoding.
  void copy_cells(std::span<const CellCopy> copies, Point cell_size);
};

}  // namespace peril::tiled

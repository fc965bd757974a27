#pragma once

#include "io/run/shard.h"
#include "io/run/stored.h"

namespace peril {

// The run that the shards make up. Its two logs are written to `folder`.
StoredRun merged_run(const ShardSet& shards, const Path& folder);

}  // namespace peril

-- For wrk: a new seed in every request, so that no cache can answer it.
local seed = 0

function request()
  seed = seed + 1
  return wrk.format("GET", wrk.path .. "&seed=" .. seed)
end

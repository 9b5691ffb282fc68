namespace cooperative_groups {
// Blocks run one after the other here, so a grid cannot meet.
struct grid_group {
  bool is_valid() const { return false; }
  void sync() const { abort(); }
};
inline grid_group this_grid() { return {}; }
}  // namespace cooperative_groups

# Reads bench/registers's output and then bench/counts's, and prints the rows of budgets.txt: each count with the
# warps of its kernel that a multiprocessor holds. A block has four warps; see kernels/device/cuda/cuda_device.cpp.
BEGIN {
  split("sm_75 sm_90 sm_120", cards)
  split("8 16 12", most_blocks)
  split("65536 233472 102400", shared_memory)
  split("0 1024 1024", reserved)  # for each block
  split("256 128 128", granule)
  fair_blocks = 2  # with fewer, scratch goes to global memory
}

function round_up(amount, unit) { return int((amount + unit - 1) / unit) * unit }
function smaller(a, b) { return a < b ? a : b }

# Each warp of a block takes its registers from one of four files of 16,384.
function blocks(card, form, kernel, scratch,    by_registers, bytes) {
  by_registers = smaller(most_blocks[card], int(16384 / round_up(32 * registers[cards[card], form, kernel], 256)))
  bytes = round_up(scratch + reserved[card], granule[card])
  return bytes == 0 ? by_registers : smaller(by_registers, int(shared_memory[card] / bytes))
}

function warps(card, kernel, scratch,    in_shared) {
  if (!((cards[card], "shared", kernel) in registers)) return "-"
  in_shared = blocks(card, "shared", kernel, scratch)
  return 4 * (in_shared >= fair_blocks ? in_shared : blocks(card, "global", kernel, 0))
}

FNR == NR { registers[$1, $2, $4] = $3; next }
{ printf "%-19s %-34s %7s %8s %6s %6s %6s\n", $1, $2, $3, $4, warps(1, $2, $4), warps(2, $2, $4), warps(3, $2, $4) }

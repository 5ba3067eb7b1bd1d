typedef struct { char tag; long value; } packet;

__attribute__((overloadable)) uint room(read_only pipe int4 in, write_only pipe packet out) {
  return get_pipe_num_packets(in) + get_pipe_max_packets(out);
}

kernel void k(pipe int4 in, write_only pipe packet out, global packet *packets) {
  int4 next;
  read_pipe(in, &next);
  reserve_id_t id = work_group_reserve_write_pipe(out, room(in, out));
  if (is_valid_reserve_id(id)) write_pipe(out, id, next.x, packets);
  sub_group_commit_write_pipe(out, id);
}

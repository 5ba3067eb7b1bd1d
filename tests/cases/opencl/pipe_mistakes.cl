void both(read_write pipe int p);
void of_pointers(pipe int *p);
void late(int pipe p);

void use(pipe int in, write_only pipe int out, reserve_id_t id) {
  pipe int variable;
  int number;
  float real;
  in = in;
  (void)&in;
  use(out, out, id);
  read_pipe(in);
  read_pipe(number, &number);
  read_pipe(out, &number);
  read_pipe(in, &real);
  write_pipe(out, number, 0, &number);
  reserve_read_pipe(in, real);
  commit_write_pipe(in, id);
}

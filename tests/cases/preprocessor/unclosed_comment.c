int kept;
/* never closed

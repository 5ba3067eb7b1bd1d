int a = 1 @;
int b = 2 âˆ’ 1;
int cé;

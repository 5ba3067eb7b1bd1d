use amdcc_builtins::DescriptorLayout;
use amdcc_llvm::{Llvm, ir};

use super::Uniformity;

#[test]
fn each_value_is_what_the_call_that_takes_it_says() {
    let (context, text) = (Llvm::load().unwrap().context(), include_str!("tests.ll"));
    let module = crate::read(&context, "tests.ll", text.as_bytes()).unwrap().module;
    let mut checked = 0;
    for claim in ir::functions(&module).filter(|it| it.is_variadic()) {
        for call in claim.calls() {
            let function = call.value().function().unwrap();
            let uniformity = Uniformity::new(function, DescriptorLayout::Gfx11);
            for value in call.arguments() {
                let found = uniformity.is_uniform(value, call.value());
                assert_eq!(
                    found,
                    claim.name() == "uniform",
                    "{} in {}",
                    value.name(),
                    function.name()
                );
            }
            checked += 1;
        }
    }
    assert_eq!(checked, text.matches("call void (...)").count());
}

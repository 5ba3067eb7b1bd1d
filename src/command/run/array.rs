//! The files that arguments are read from and saved to: NumPy arrays, or raw bytes.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use amdcc_sim::ElementType::{BFloat, Bool, Signed, Unsigned};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, WriteOptions, WriterBuilder};

use super::element::{Element, Scalar};
use crate::Error;
use crate::command::destination::Destination;
use crate::error::reason;

/// The runner's addresses have 32 bits for the offset into a buffer.
pub(super) const SIZE_LIMIT: u64 = 1 << 32;
pub(super) const TOO_LARGE: &str = "a buffer must be smaller than 4 GiB";

/// How an array was laid out in its file, so that the result can be saved alike.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    dtype: DType,
    shape: Vec<u64>,
}

/// The bytes of a buffer of `element`s, if that type is known.
pub(super) fn read(
    path: &str,
    element: Option<Element>,
) -> Result<(Vec<u8>, Option<Layout>), String> {
    let failure = |error: io::Error| format!("cannot read `{path}`: {}", reason(&error));
    let mut file = File::open(path).map_err(failure)?;
    if file.metadata().map_err(failure)?.len() >= SIZE_LIMIT {
        return Err(TOO_LARGE.to_owned());
    }
    let header = is_npy(Path::new(path)).then(|| NpyHeader::from_reader(&mut file)).transpose();
    let header = header.map_err(|_| format!("`{path}` is not a NumPy array"))?;
    let mut bytes = Vec::with_capacity(file.metadata().map_err(failure)?.len() as usize);
    file.take(SIZE_LIMIT).read_to_end(&mut bytes).map_err(failure)?;
    let Some(header) = header else { return Ok((bytes, None)) };

    let layout = Layout::of(&header, &bytes).map_err(|reason| format!("`{path}` {reason}"))?;
    if let Some(element) = element {
        layout.check_type(path, element.scalar)?;
        if layout.lacks_padding(element) {
            let unpadded = bytes.chunks_exact(element.scalar.size() * element.lanes);
            let padding = vec![0; element.size() - element.scalar.size() * element.lanes];
            bytes = unpadded.flat_map(|it| [it, &padding]).flatten().copied().collect();
        }
    }
    Ok((bytes, Some(layout)))
}

pub(super) fn write(
    destination: &Destination,
    bytes: &[u8],
    element: Element,
    layout: Option<&Layout>,
) -> Result<(), Error> {
    if !destination.file().is_some_and(is_npy) {
        return destination.write(bytes);
    }
    let layout = layout.cloned().unwrap_or_else(|| Layout::of_raw(bytes, element));
    let mut data = Cow::Borrowed(bytes);
    if layout.lacks_padding(element) {
        data = element.scalars(bytes).flatten().copied().collect();
    }
    let options = WriteOptions::new_header_only().dtype(layout.dtype).shape(&layout.shape);
    let header = options.writer(Vec::new()).write_header_only().expect("memory takes any write");
    destination.write_parts(&[&header, &data])
}

fn is_npy(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("npy"))
}

impl Layout {
    pub fn new(scalar: Scalar, shape: Vec<u64>) -> Layout {
        let kind = match scalar.0 {
            Bool => 'b',
            Signed(128) => 'V',
            Signed(_) => 'i',
            // NumPy has no bfloat, so it gets the bits.
            Unsigned(_) | BFloat => 'u',
            _ => 'f',
        };
        let order = if scalar.size() == 1 { '|' } else { '<' };
        let name = format!("{order}{kind}{}", scalar.size());
        Layout { dtype: DType::Plain(name.parse().expect("NumPy has this type")), shape }
    }

    fn of_raw(bytes: &[u8], element: Element) -> Layout {
        let count = (bytes.len() / element.size()) as u64;
        match element.lanes {
            _ if !bytes.len().is_multiple_of(element.size()) => {
                Layout::new(Scalar::BYTE, vec![bytes.len() as u64])
            }
            1 => Layout::new(element.scalar, vec![count]),
            lanes => Layout::new(element.scalar, vec![count, lanes as u64]),
        }
    }

    /// Checks that the GPU can take the array's `bytes` as they are.
    fn of(header: &NpyHeader, bytes: &[u8]) -> Result<Layout, &'static str> {
        let (dtype, shape) = (header.dtype(), header.shape().to_vec());
        let size = dtype.num_bytes().ok_or("holds Python objects")? as u64;
        if shape.iter().try_fold(size, |size, &it| size.checked_mul(it)) != Some(bytes.len() as u64)
        {
            Err("is not as long as its header says")
        } else if header.order() == Order::Fortran && shape.iter().filter(|&&it| it > 1).count() > 1
        {
            Err("is in Fortran order; save `numpy.ascontiguousarray` of it")
        } else if is_big_endian(&dtype) {
            Err("is big-endian; save it with a little-endian type")
        } else {
            Ok(Layout { dtype, shape })
        }
    }

    /// `None` for an array of structures, or of a type that the GPU lacks.
    pub fn scalar(&self) -> Option<Scalar> {
        let DType::Plain(ty) = &self.dtype else { return None };
        match ty.type_char() {
            TypeChar::Bool => Some(Scalar(Bool)),
            TypeChar::Int | TypeChar::Uint | TypeChar::Float => {
                Scalar::named(&format!("{}{}", ty.type_char(), ty.size_field() * 8))
            }
            _ => None,
        }
    }

    fn check_type(&self, path: &str, wanted: Scalar) -> Result<(), String> {
        let Some(own) = self.scalar() else { return Ok(()) };
        let takes_bits = wanted.is_integer() || wanted.0 == BFloat;
        if own == wanted || (own.size() == wanted.size() && own.is_integer() && takes_bits) {
            return Ok(());
        }
        let (own, wanted) = (own.name(), wanted.name());
        Err(format!(
            "`{path}` holds `{own}`, not `{wanted}`; convert it, or put `{own}:` first to pass \
             its bytes as they are"
        ))
    }

    /// An array of shape (N, 3) stands for vectors of 3, though each has a fourth place in memory.
    fn lacks_padding(&self, element: Element) -> bool {
        !element.lanes.is_power_of_two()
            && self.scalar().is_some()
            && self.shape.last() == Some(&(element.lanes as u64))
    }
}

fn is_big_endian(dtype: &DType) -> bool {
    match dtype {
        DType::Plain(ty) => ty.endianness() == Endianness::Big,
        DType::Array(_, element) => is_big_endian(element),
        DType::Record(fields) => fields.iter().any(|field| is_big_endian(&field.dtype)),
    }
}

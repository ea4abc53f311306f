import numpy as np
import pytest
import torch

from explorer import InputError
from explorer.text.typed_cells import number_in
from explorer.text.typed_matrices import read_matrix, side_by_side

MATRIX = [[1, -0.5, 0], [0.25, 2, -3]]
NAMED = [
    "cat\t1\t-0,5\t0\r\ndog\t0,25\t2\t-3\r\n",
    "token\ta\tb\tc\ncat\t1\t-0.5\t0\ndog\t0.25\t2\t-3",
    "\t1\t2\t3\ncat\t1\t-0.5\t0\ndog\t0.25\t2\t-3",
    "        0    1  2\ncat  1.00 -0.5  0\ndog  0.25  2.0 -3",
    "X\r\n,1,2,3\r\ncat,1,-0.5,0\r\ndog,0.25,2,-3\r\n",
    "| | a | b | c |\n|---|---|---|---|\n| cat | 1 | -0.5 | 0 |\n| dog | 0.25 | 2 | -3 |",
    "X = torch.tensor(\n  [[1, -0.5, 0], # cat  (x^1)\n   [0.25, 2, -3]] # dog (x^2)\n)",
    "cat = [1, -0.5, 0]\ndog = [0.25, 2, -3]",
    '{\n "cat": [1, -0.5, 0],\n "dog": [0.25, 2, -3],\n}',
    "cat = (1, -0.5, 0), dog = (0.25, 2, -3)",
    '\ufeff"cat",1,"-0,5",0\n"dog","0,25",2,-3',
    "cat: 1 -0.5 0\ndog: 0.25 2 -3",
    "cat: 1, -0.5, 0\ndog: 0.25, 2, -3",
    "cat 1 -0,5 0\ndog 0,25 2 -3",
    '"cat"\t"1"\t"-0.5"\t"0"\n"dog"\t"0.25"\t"2"\t"-3"',
]
UNNAMED = [
    "1,-0.5,0;0.25,2,-3",
    "1, −1/2, 0; ¼, 2, – 3;",
    "1 -0,5 0; 0,25 2 -3",
    "1;-0,5;0\n0,25;2;-3",
    "1,-.5,0\n25%,2,-3",
    "```python\n[[1, -.5, 0], [.25, 2, -3]]\n```",
    "a,b,c\n1,-.5,0\n.25,2,-3",
    "     0    1  2\n0  1.00 -0.5  0\n1  0.25  2.0 -3",
    "      a    b  c\n0  1.00 -0.5  0\n1  0.25  2.0 -3",
    ",a,b,c\n0,1,-0.5,0\n1,0.25,2,-3",
    '"","V1","V2","V3"\n"1",1,-0.5,0\n"2",0.25,2,-3',
    "#\ta\tb\tc\n1\t1\t-0.5\t0\n2\t0.25\t2\t-3",
    "X =\n\n    1.0000   -0.5000         0\n    0.2500    2.0000   -3.0000\n",
    "A = [1 -0.5 0; 0.25 2 -3]; % the input",
    "[1 -0.5 0\n 0.25 2 -3]",
    "[1 0.25; -0.5 2; 0 -3]'",
    "[1, -1 / 2, 0]\n[0.25, 2, -3]",
    "((1, -0.5, 0), (0.25, 2, -3))",
    "{{1, -0.5, 0}, {0.25, 2, -3}}",
    "import numpy\n# [2, 3]...\nW_q = np.array([[1, -.5, 0], [.25, 2, -3],], dtype=np.float32)",
    ">>> x = np.array([[1, -.5, 0],\n...   [.25, 2, -3]])",
    "Out[3]: array([[1, 0.25], [-0.5, 2], [0, -3]]).T",
    "[[np.float64(1.0), -5e-1, 0], [1/np.sqrt(16), 2, -3]]",
    "<tf.Tensor: shape=(2, 3), dtype=float32, numpy=\narray([[1, -.5, 0], [.25, 2, -3]])>",
    "tensor([[1, -.5, 0], [.25, 2, -3]], device='cuda:0', grad_fn=<MmBackward0>)",
    repr(torch.nn.Parameter(torch.tensor(MATRIX))),
    repr(torch.tensor([[MATRIX]], dtype=torch.float64)),
    r"$$W^Q = \begin{bmatrix} 1 & -\frac{1}{2} & 0 \\ \tfrac14 & 2 & -3 \\ \end{bmatrix}$$",
    r"\[\begin{pmatrix} 1 & \frac{1}{\sqrt{16}} \\[2pt] -0{,}5 & 2 \\ 0 & -3 \end{pmatrix}^\top\]",
    r"\left[\begin{array}{rrr} 1 & -.5 & 0 \\ .25 & 2 & -3 \end{array}\right]",
    r"1 & -0.5 & 0 \\ 0.25 & 2 & -3",
]


def numbers(text):
    return [[number_in(cell) for cell in row] for row in read_matrix(text).cells]


@pytest.mark.parametrize("text", [*NAMED, *UNNAMED])
def test_every_way_of_writing_a_matrix_gives_its_numbers_and_names(text):
    assert numbers(text) == MATRIX
    assert read_matrix(text).names == (("cat", "dog") if text in NAMED else ())
    assert numbers(read_matrix(text).text) == MATRIX


@pytest.mark.parametrize("shape", [(12, 16), (1, 16), (5, 1), (1, 1), (16,), (12,), (1, 3, 9)])
@pytest.mark.parametrize("size", [1, 1e-6])
def test_what_numpy_and_torch_print_is_read_back(shape, size):
    matrix = size * np.random.default_rng(0).normal(size=shape)
    for text in (str(matrix), repr(matrix), str(matrix.tolist()), repr(torch.tensor(matrix))):
        expected = matrix.reshape(-1, shape[-1])
        assert np.array(numbers(text)) == pytest.approx(expected, abs=size * 1e-3), text


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (str(np.zeros((40, 40))), "left out"),
        (r"\begin{bmatrix} 1 & \cdots & 2 \end{bmatrix}", "left out"),
        (str(np.zeros((2, 2, 2))), "several"),
        ("Q = [[1, 2]]\nK = [[3, 4]]", "several"),
        ("0.5 * np.array([[1, 2]])", "arithmetic"),
        ("np.array([[1, 2]]) / np.sqrt(2)", "arithmetic"),
        ("np.array([1, 2, 3, 4]).reshape(2, 2)", "arithmetic"),
        ("-np.array([[1, 2]])", "arithmetic"),
        ("np.diag([1, 2])", "arithmetic"),
        ("[[1, 2]] + [[3, 4]]", "arithmetic"),
        (r"\frac{1}{2}\begin{bmatrix} 1 & 2 \end{bmatrix}", "arithmetic"),
        ("1.0e+03 *\n 1.5 2\n 3 4", "arithmetic"),
        ("[[1, 2], [3, 4]", "bracket"),
        (r"\begin{bmatrix} 1 & 2", "whole"),
        ("1,2;3", "row 2 has 1"),
        ("[1 2\n 3 4 5]", "row 2 has 3"),
        ("[]", "no numbers"),
    ],
)
def test_what_would_give_other_numbers_than_were_meant_is_refused(text, word):
    with pytest.raises(InputError, match=word):
        read_matrix(text)


def test_a_cell_that_is_no_number_is_kept_so_that_it_can_be_mended():
    assert read_matrix("1,two;,4").cells == [["1", "two"], ["", "4"]]
    assert read_matrix("1\t2\none\ttwo\n3\t4").cells[1] == ["one", "two"]


@pytest.mark.parametrize("failed", ["#DIV/0!", "#N/A", "nan"])
def test_no_row_of_a_spreadsheet_is_taken_for_a_comment_or_a_heading(failed):
    found = read_matrix(f"play\t{failed}\t{failed}\n##ing\t1\t2")
    assert found.cells == [[failed, failed], ["1", "2"]]
    assert found.names == ("play", "##ing")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("0,5\n1\n2,25", "0.5;1;2.25"),
        ("0,05\n1,5", "0.05;1.5"),
        ("0,5\t\n1,5\t\n", "0.5;1.5"),
        ("0,5\n1,5", "0,5;1,5"),
        ("a\t1\t2\nb\t0,5\t1\nTotal\t1,5\t3", "1,2;0.5,1"),
        ("\td1\td2\tSum\na\t1\t2\t3\nb\t0\t1\t1\nTotal\t1\t3\t4", "1,2;0,1"),
        ("a\t1\t2\nb\t0\t1\nTotal\t5\t3", "1,2;0,1;5,3"),
        (r"\begin{bmatrix}\ln 2\\ \ln(3)\\ 0\end{bmatrix}", "ln2;ln3;0"),
        ("[[np.log(2), 1]]", "ln2,1"),
        ("Input matrix\n0 5 6\n1 7 8", "0,5,6;1,7,8"),
        ("\tX\t\n1\t5\t6\n2\t7\t8", "1,5,6;2,7,8"),
        ("a\t1\t0\n#tag\t0\t2", "1,0;0,2"),
        ("token 1,5,6\ntoken 2,7,8", "5,6;7,8"),
    ],
)
def test_single_columns_titles_totals_and_logarithms(text, read):
    assert read_matrix(text).text == read


def test_a_logarithm_is_natural_and_needs_a_positive_number():
    assert number_in("-2ln4") == pytest.approx(-2.7725887)
    assert [number_in(cell) for cell in ("ln0", "ln-1", "ln", "log2", "kiln")] == [None] * 5


def test_heads_are_joined_only_if_nothing_else_is_done_to_them():
    first, second = (rf"\begin{{bmatrix}}{n}\\0\end{{bmatrix}}" for n in (1, 2))
    assert side_by_side(f"W_1^Q = {first}, W_2^Q = {second}")[0].text == "1,2;0,0"
    for between in (" + ", "^T, ", ", W = 2 "):
        assert side_by_side(first + between + second) is None
